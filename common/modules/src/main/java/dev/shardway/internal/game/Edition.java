package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Connection;
import dev.shardway.game.Entity;
import dev.shardway.game.Events;
import dev.shardway.game.LoginHook;
import dev.shardway.game.Records;
import dev.shardway.game.Scene;
import dev.shardway.game.Service;
import dev.shardway.game.ServiceActor;
import dev.shardway.game.Unit;
import dev.shardway.internal.custody.AuditLog;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.store.Index;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a game's logic and tables. Immutable. */
public record Edition(
    String version,
    Design design,
    OpcodeTable messages,
    Map<String, Component<?>> components,
    Map<String, RecordType<?>> records,
    HandlerTable<Unit> units,
    HandlerTable<Scene> scenes,
    HandlerTable<Connection> connections,
    Map<String, Hosted> services,
    Map<Integer, BiConsumer<Entity, Message>> entityHandlers,
    SceneRules sceneRules,
    List<Consumer<Scene>> systems,
    Map<Class<?>, List<Consumer<Record>>> listeners,
    Vetoes vetoes,
    LobbyRules lobby,
    OfficeRules office,
    @Nullable LoginHook loginHook) {

  public record Hosted(Service service, HandlerTable<ServiceActor> table) {}

  /** A class loader that may hold an edition's logic. */
  public interface Origin {
    @Nullable Edition edition();
  }

  /** Whether it has that service, and the address has a key exactly if the service needs one. */
  public boolean hosts(Address.OfService address) {
    Hosted hosted = services.get(address.service());
    return hosted != null && hosted.service().isKeyed() != address.key().isEmpty();
  }

  public boolean listensTo(Class<? extends Record> event) {
    return listeners.containsKey(event);
  }

  /** Code from before a reload raises its own classes, which only its own edition listens to. */
  @Nullable List<Consumer<Record>> listenersTo(Class<? extends Record> event) {
    Edition own = event.getClassLoader() instanceof Origin origin ? origin.edition() : null;
    return (own == null ? this : own).listeners.get(event);
  }

  /** Whether the game checks logins, so that the cluster's own passwords are not used. */
  public boolean hasLoginHook() {
    return loginHook != null || lobby.identityHook() != null;
  }

  public boolean usesConnections() {
    return !connections.isEmpty() || listensTo(Events.Connected.class);
  }

  /** Throws unless the state that the former edition left in memory fits this one. */
  public void checkCanFollow(Edition former) {
    for (Component<?> next : components.values()) {
      Component<?> last = former.components.getOrDefault(next.name(), next);
      if (next.defaultValue().getClass() != last.defaultValue().getClass()) {
        throw new IllegalArgumentException("a reload cannot change the type of component " + next);
      }
      if (next.version() < last.version()) {
        throw new IllegalArgumentException(
            "component %s would fall from version %d to %d"
                .formatted(next, last.version(), next.version()));
      }
    }
  }

  /** This edition's own object, since code of an earlier one may still run. */
  @SuppressWarnings("unchecked") // Components checks each value against the declared type.
  public <T extends Message> Component<T> resolve(Component<T> used) {
    Component<?> own = components.get(used.name());
    if (own == null) {
      throw new IllegalArgumentException("component " + used + " was not added to the game");
    }
    if (own.version() != used.version()) {
      throw new IllegalStateException(
          "component " + used + " has moved on to version " + own.version());
    }
    return (Component<T>) own;
  }

  @SuppressWarnings("unchecked") // RecordType checks each value against the declared type.
  <T extends Message> RecordType<T> resolve(Records<T> used) {
    RecordType<?> own = records.get(used.name());
    if (own == null) {
      throw new IllegalArgumentException("the records " + used + " were not added to the game");
    }
    return (RecordType<T>) own;
  }

  /** Those that the game's records and exchanges need. */
  public List<Index> indexes() {
    return Stream.concat(
            Stream.of(AuditLog.BY_CHARACTER),
            records.values().stream().flatMap(type -> type.indexes().stream()))
        .toList();
  }

  /** Throws unless the message is one of the game's. */
  MessageType typeOf(Message message) {
    MessageType type = MessageType.of(message.getClass());
    if (!type.isOfGame() || messages.find(type.opcode()) != type) {
      throw new IllegalArgumentException(
          type + " is not among the game's messages: add its .proto file");
    }
    return type;
  }

  /** Throws unless the message is one of the game's, and is no request. */
  public void checkHasNoReply(Message message) {
    if (typeOf(message).hasReply()) {
      throw new IllegalArgumentException(typeOf(message) + " is a request: use call");
    }
  }

  /** Throws unless a client can be sent the message. */
  public void checkForClient(Message message) {
    MessageType type = typeOf(message);
    if (message.getSerializedSize() > Components.MAX_FOR_CLIENT) {
      throw new IllegalArgumentException(
          "%s takes %d bytes, and a client gets up to %d"
              .formatted(type, message.getSerializedSize(), Components.MAX_FOR_CLIENT));
    }
  }
}
