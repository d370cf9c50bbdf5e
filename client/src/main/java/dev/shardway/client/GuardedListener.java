package dev.shardway.client;

import com.google.protobuf.Message;
import dev.shardway.internal.net.Incidents;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps a listener's exception from costing the session a message or its connection. */
record GuardedListener(SessionListener listener, Incidents incidents) implements SessionListener {
  @Override
  public void onMessage(Session session, Message message) {
    guard(() -> listener.onMessage(session, message));
  }

  @Override
  public void onUnitEntered(Session session, Unit unit) {
    guard(() -> listener.onUnitEntered(session, unit));
  }

  @Override
  public void onUnitMoved(Session session, Unit unit) {
    guard(() -> listener.onUnitMoved(session, unit));
  }

  @Override
  public void onUnitLeft(Session session, Unit unit) {
    guard(() -> listener.onUnitLeft(session, unit));
  }

  @Override
  public void onClose(Session session, @Nullable IOException cause) {
    guard(() -> listener.onClose(session, cause));
  }

  private void guard(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      incidents.count("a session listener failed", listener.getClass().getName(), e);
    }
  }
}
