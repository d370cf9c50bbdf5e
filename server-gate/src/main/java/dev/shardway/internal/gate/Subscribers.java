package dev.shardway.internal.gate;

import dev.shardway.internal.proto.Topic_Publish;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Which of one loop's sessions are in each topic. */
final class Subscribers {
  private final Map<String, Set<Session>> byTopic = new HashMap<>();
  private final Map<Session, List<String>> bySession = new HashMap<>();

  /** Replaces the session's topics. */
  void set(Session session, List<String> topics) {
    List<String> former =
        topics.isEmpty() ? bySession.remove(session) : bySession.put(session, topics);
    for (String topic : Objects.requireNonNullElse(former, List.<String>of())) {
      byTopic.computeIfPresent(
          topic, (_, members) -> members.remove(session) && members.isEmpty() ? null : members);
    }
    topics.forEach(topic -> byTopic.computeIfAbsent(topic, _ -> new HashSet<>()).add(session));
  }

  /** Sends are gathered until the end of the read batch, so a burst costs each client one write. */
  void publish(Topic_Publish post) {
    byte[] body = post.getBody().toByteArray();
    for (Session session : byTopic.getOrDefault(post.getTopic(), Set.of())) {
      session.push(post.getOpcode(), body, body.length);
    }
  }
}
