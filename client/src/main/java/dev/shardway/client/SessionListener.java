package dev.shardway.client;

import com.google.protobuf.Message;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Hears what happens to a session, one call at a time and in the server's order. It runs on a
 * network thread that other sessions share, so it must not block. What it throws is logged.
 */
public interface SessionListener {
  /** Any message that is not a reply. The session's units already reflect it. */
  default void onMessage(Session session, Message message) {}

  /** A unit came into view, or came back into it. The player's own does so on every map. */
  default void onUnitEntered(Session session, Unit unit) {}

  /** A unit was given a new path. */
  default void onUnitMoved(Session session, Unit unit) {}

  /** A unit is no longer among the session's units. */
  default void onUnitLeft(Session session, Unit unit) {}

  /**
   * The last call.
   *
   * @param cause null if this side closed the session
   */
  default void onClose(Session session, @Nullable IOException cause) {}
}
