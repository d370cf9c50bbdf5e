# shellcheck shell=bash disable=SC2154
# The rehearsal's hosts: network namespaces on a bridge, with no route to anything else.

declare -A address=([a]=10.0.0.11 [b]=10.0.0.12 [c]=10.0.0.13 [d]=10.0.0.14 [players]=10.0.0.100)
declare -A manager
namespaces=()
prefix=shardway-$$

add_namespace() {
  ip netns add "$prefix-$1"
  namespaces+=("$prefix-$1")
}

add_switch() {
  add_namespace switch
  ip -n "$prefix-switch" link add name bridge0 up type bridge
}

add_host() {
  add_namespace "$1"
  ip -n "$prefix-switch" link add name "to-$1" up type veth peer name eth0 netns "$prefix-$1"
  ip -n "$prefix-$1" address add "${address[$1]}/24" dev eth0
  ip -n "$prefix-$1" link set eth0 up
  ip -n "$prefix-$1" link set lo up
  plug "$1"
}

plug() { ip -n "$prefix-switch" link set "to-$1" master bridge0; }

# The host keeps its carrier, so its packets vanish without an error.
unplug() { ip -n "$prefix-switch" link set "to-$1" nomaster; }

remove_hosts() {
  local namespace
  disown -a
  for namespace in "${namespaces[@]}"; do
    ip netns pids "$namespace" | xargs -r kill -KILL 2>/dev/null || true
    ip netns delete "$namespace"
  done
}

# Replaces this shell with a command on a host, so that $! is the command's own process.
become() { exec ip netns exec "$prefix-$1" "${@:2}"; }

on() { (become "$@"); }

become_shardway() {
  set -a
  # shellcheck disable=SC1090
  . "$work/$1/shardway.env"
  become "$1" "$shardway" "${@:2}" --config "$work/$1/cluster.yaml" --data "$work/$1/data"
}

shardway_on() { (become_shardway "$@"); }

start_zookeeper() {
  mkdir "$work/$1/zookeeper"
  echo "$2" >"$work/$1/zookeeper/myid"
  sed "s|/var/lib|$work/$1|" "$deploy/zoo.cfg" >"$work/$1/zoo.cfg"
  become "$1" "${java[@]}" "-Djava.security.auth.login.config=$work/$1/jaas.conf" \
    org.apache.zookeeper.server.quorum.QuorumPeerMain "$work/$1/zoo.cfg" &>"$work/$1/zookeeper.log" &
}

start_mongod() {
  mkdir "$work/$1/mongodb"
  sed -E "s#/var/lib|/etc/shardway#$work/$1#; s#10.0.0.11#${address[$1]}#" "$deploy/mongod.conf" \
    >"$work/$1/mongod.conf"
  become "$1" mongod --config "$work/$1/mongod.conf" --nounixsocket --wiredTigerCacheSizeGB 0.25 \
    &>"$work/$1/mongod.log" &
}

# Runs a command at MongoDB, from host c: the URI, the database, the command.
mongo() { on c "${java[@]}" "$deploy/rehearsal/MongoCommand.java" "$@" >>"$work/mongo-commands.log"; }

start_shardway() {
  # Free transfers let the bots spread over the maps.
  {
    echo 'world: {free-transfer: true}'
    cat "$home/config/three-hosts.yaml"
    printf '%s\n' "${@:2}"
  } >"$work/$1/cluster.yaml"
  # One cache, so that a later host need not bake the maps again.
  mkdir -p "$work/$1/data" "$work/cache"
  ln -s "$work/cache" "$work/$1/data/cache"
  become_shardway "$1" up --host "$1" &>"$work/$1/up.log" &
  manager[$1]=$!
}

is_ready() {
  kill -0 "${manager[$1]}" 2>/dev/null || fail "host $1 did not start: $(tail -n 3 "$work/$1/up.log")"
  grep -qs '^Shardway ready' "$work/$1/up.log"
}
