# The cluster of deploy/compose.yaml, where each process is a host of its own name.
# Players on the same machine log in at 127.0.0.1:10002.

coordinator:
  listen: 0.0.0.0:2181
  advertise: coordinator

store:
  uri: mongodb://mongo/shardway?replicaSet=rs0

processes:
  - id: realm-1
    role: realm
    host: realm-1
    inner: {listen: 0.0.0.0:7000, advertise: realm-1}
    client: {listen: 0.0.0.0:10002, advertise: 127.0.0.1}
    monitor: 0.0.0.0:9100
  - id: gate-1
    role: gate
    host: gate-1
    inner: {listen: 0.0.0.0:7000, advertise: gate-1}
    client: {listen: 0.0.0.0:10003, advertise: 127.0.0.1}
    monitor: 0.0.0.0:9100
  - id: map-1
    role: map
    host: map-1
    inner: {listen: 0.0.0.0:7000, advertise: map-1}
    monitor: 0.0.0.0:9100
  - id: map-2
    role: map
    host: map-2
    inner: {listen: 0.0.0.0:7000, advertise: map-2}
    monitor: 0.0.0.0:9100
  - id: location-1
    role: location
    host: location-1
    inner: {listen: 0.0.0.0:7000, advertise: location-1}
    monitor: 0.0.0.0:9100
