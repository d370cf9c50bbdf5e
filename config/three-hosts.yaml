# Three hosts, of which any one may fail. docs/hosts.md sets them up.
# The secret, ZooKeeper's password and MongoDB's login come from the environment.
name: live

coordinator:
  connect: 10.0.0.11:2181,10.0.0.12:2181,10.0.0.13:2181
  user: shardway

store:
  uri: mongodb://10.0.0.11,10.0.0.12,10.0.0.13/shardway?replicaSet=rs0

# Beside this file, and each host has its own.
links:
  tls: {certificate: host.pem, key: host.key, authority: authority.pem}

# Where players reach a host by another address, write its two `client` keys as
#   client: {listen: 0.0.0.0:10003, advertise: 203.0.113.11}
processes:
  - {id: realm-a, role: realm, host: a, inner: 10.0.0.11:7001, monitor: 10.0.0.11:9101, client: 10.0.0.11:10002}
  - {id: gate-a, role: gate, host: a, inner: 10.0.0.11:7002, monitor: 10.0.0.11:9102, client: 10.0.0.11:10003}
  - {id: map-a, role: map, host: a, inner: 10.0.0.11:7003, monitor: 10.0.0.11:9103}
  - {id: location-a, role: location, host: a, inner: 10.0.0.11:7004, monitor: 10.0.0.11:9104}
  - {id: realm-b, role: realm, host: b, inner: 10.0.0.12:7001, monitor: 10.0.0.12:9101, client: 10.0.0.12:10002}
  - {id: gate-b, role: gate, host: b, inner: 10.0.0.12:7002, monitor: 10.0.0.12:9102, client: 10.0.0.12:10003}
  - {id: map-b, role: map, host: b, inner: 10.0.0.12:7003, monitor: 10.0.0.12:9103}
  - {id: location-b, role: location, host: b, inner: 10.0.0.12:7004, monitor: 10.0.0.12:9104}
  - {id: realm-c, role: realm, host: c, inner: 10.0.0.13:7001, monitor: 10.0.0.13:9101, client: 10.0.0.13:10002}
  - {id: gate-c, role: gate, host: c, inner: 10.0.0.13:7002, monitor: 10.0.0.13:9102, client: 10.0.0.13:10003}
  - {id: map-c, role: map, host: c, inner: 10.0.0.13:7003, monitor: 10.0.0.13:9103}
  - {id: location-c, role: location, host: c, inner: 10.0.0.13:7004, monitor: 10.0.0.13:9104}
