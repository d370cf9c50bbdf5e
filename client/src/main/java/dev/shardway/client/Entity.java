package dev.shardway.client;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.ComponentValue;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.EntityKind;
import dev.shardway.proto.SteerEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A player, NPC, monster or teleporter, for one stay in a session's view. What comes back into
 * view, or takes over the id, is another object. Level 0 tells only ids and paths.
 */
public final class Entity {
  private final long id;
  private final EntityInfo info;

  volatile Motion motion;
  volatile boolean inView = true;
  private volatile Map<String, ByteString> components = Map.of();

  Entity(long id, EntityInfo info, Motion motion) {
    this.id = id;
    this.info = info;
    this.motion = motion;
  }

  /** Names it within its scene, while it is in view. */
  public long id() {
    return id;
  }

  public EntityKind kind() {
    return info.getKind();
  }

  public String name() {
    return info.getName();
  }

  /** The id of its row in the table of classes, monsters or teleporters. */
  public int look() {
    return info.getLook();
  }

  /** A player's lasting id, or 0. */
  public long characterId() {
    return info.getCharacterId();
  }

  /** How fast it walks, in metres a second. */
  public float speed() {
    return Moves.metres(info.getSpeed());
  }

  /** Where it is now, by its latest move and the server's clock. */
  public Position position() {
    return motion.positionAt(System.nanoTime());
  }

  /** Where it faces, in degrees from +Z towards +X: from 0 to under 360. */
  public float heading() {
    return motion.headingAt(System.nanoTime());
  }

  public boolean isMoving() {
    return !motion.isOverAt(System.nanoTime());
  }

  /** Where its latest move began, then the waypoints of a walk. */
  public List<Position> path() {
    return motion.points();
  }

  /** What its player last reported, if it is under direct control. */
  public Optional<SteerEvent> steerEvent() {
    return motion instanceof Steering steering ? Optional.of(steering.event()) : Optional.empty();
  }

  /**
   * One of a game's components, if the entity has it and this player is shown it.
   *
   * @throws IllegalArgumentException if it is not of the parser's type
   */
  public <T extends Message> Optional<T> component(String name, Parser<T> parser) {
    ByteString value = components.get(name);
    try {
      return value == null ? Optional.empty() : Optional.of(parser.parseFrom(value));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("component " + name + " is of another type", e);
    }
  }

  void take(ComponentValue news) {
    Map<String, ByteString> next = new HashMap<>(components);
    if (news.getRemoved()) {
      next.remove(news.getName());
    } else {
      next.put(news.getName(), news.getValue());
    }
    components = next;
  }

  /** Once false, it stays so. */
  public boolean isInView() {
    return inView;
  }

  @Override
  public String toString() {
    return name().isEmpty() ? "entity " + id : name() + " (entity " + id + ")";
  }
}
