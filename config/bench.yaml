# The cluster for benchmarks: see docs/performance.md. All that is not named here is as in production.

development: true

processes:
  - id: realm-1
    role: realm
    client: 127.0.0.1:10002
  - id: gate-1
    role: gate
  - id: map-1
    role: map
  - id: location-1
    role: location

world:
  line-capacity: 0
  view-cap: 0

limits:
  messages-per-second: 0

accounts:
  password-hash:
    memory: 8KiB
    iterations: 1
