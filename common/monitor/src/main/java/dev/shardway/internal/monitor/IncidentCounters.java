package dev.shardway.internal.monitor;

import dev.shardway.internal.connection.Offence;
import dev.shardway.internal.net.Incidents;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Publishes the incidents. Prometheus's {@code rate()} sees only a rise between two samples, so
 * every series must begin at 0: that of a known kind from the start, and any other for one scrape.
 */
final class IncidentCounters {
  private static final List<String> KNOWN =
      List.of(
          "a character could not be taken back",
          "a character could not enter",
          "a character stays for its grace period, though its client has left",
          "a chore failed, and will be tried again",
          "a client connection failed",
          "a client fell behind, and got a thinner view",
          "a client sent an unknown, used or expired key",
          "a ghost's component could not be read",
          "a hand-over was committed, and is not known to have arrived",
          "a handler failed",
          "a handler is stuck",
          "a handler keeps its actor waiting",
          "a handler refused a message that has no reply",
          "a loop sent itself too much at once",
          "a message for a client outgrew a frame",
          "a message was not valid protobuf",
          "a monster or an object could not cross a border yet",
          "a move dropped code that after or later held; schedule a message instead",
          "a newer build wrote a document",
          "a player could not cross a border yet",
          "a player could not leave a closing scene yet",
          "a process's host name is unknown",
          "a query came before its index was built",
          "a region could not be opened yet",
          "a scene cannot be saved yet",
          "a scene could not move yet",
          "a Map did not warm up for a drain",
          "a session may have outlived its password",
          "actors waited for each other",
          "an appearance was left out of a list",
          "an errand failed",
          "an inner connection ended in its handshake",
          "an inner link failed",
          "could not follow the game's version",
          "could not tell whether an owner has gone",
          "dropped a character or service that another owner had taken",
          "dropped a message at a full mailbox",
          "dropped a message that could not be delivered",
          "dropped a message that this build cannot read",
          "dropped messages for a client that did not take them",
          "game code failed",
          "ignored a click that is off the mesh or not a number",
          "no handler",
          "put back a unit whose client reported an impossible position",
          "refused an errand",
          "refused an inner connection",
          "state could not be saved",
          "stored state cannot be loaded",
          "the game's login hook failed",
          "the queue for seats stands still",
          "the store failed",
          "what a ghost was told may not have reached its owner");

  private final Metrics metrics;
  private final Incidents incidents;
  private final Set<String> started = new HashSet<>();

  IncidentCounters(Metrics metrics, Incidents incidents) {
    this.metrics = metrics;
    this.incidents = incidents;
    started.addAll(KNOWN);
    Arrays.stream(Offence.values()).map(Offence::text).forEach(started::add);
    started.forEach(this::publish);
  }

  synchronized String around(Supplier<String> scrape) {
    List<String> fresh =
        incidents.kinds().stream().filter(kind -> !started.contains(kind)).toList();
    fresh.forEach(this::publish);
    String page = scrape.get();
    started.addAll(fresh);
    return page;
  }

  private void publish(String kind) {
    metrics.counter(
        "incidents",
        "What went wrong",
        () -> started.contains(kind) ? incidents.total(kind) : 0,
        "kind",
        kind);
  }
}
