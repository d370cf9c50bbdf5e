package dev.shardway.internal.game;

import com.google.protobuf.ByteString;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Attempts;
import dev.shardway.game.Component;
import dev.shardway.game.Connection;
import dev.shardway.game.IdentityHook;
import dev.shardway.game.Refusal;
import dev.shardway.internal.entity.ComponentException;
import dev.shardway.internal.entity.Components;
import dev.shardway.proto.CharacterSummary;
import dev.shardway.proto.ErrorCode;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * What a game has declared of logins and the character list. It is filled while modules are
 * installed.
 */
public final class LobbyRules {
  private static final int MAX_APPEARANCE = 4 << 10;

  private @Nullable IdentityHook identityHook;
  private @Nullable Component<?> appearance;

  public @Nullable IdentityHook identityHook() {
    return identityHook;
  }

  public Optional<Component<?>> appearance() {
    return Optional.ofNullable(appearance);
  }

  /**
   * The stored components of a new character, once the game's checks have passed. It needs the
   * connection's turn.
   */
  public BsonDocument firstComponents(
      GameActor actor, Connection connection, CharacterSummary wanted) {
    Draft draft = new Draft(actor, new BsonDocument());
    if (!wanted.getAppearance().isEmpty()) {
      if (appearance == null) {
        throw new Refusal(ErrorCode.BAD_REQUEST, "this game takes no appearance");
      }
      dress(draft, appearance, wanted.getAppearance());
    }
    actor.checkAttempt(
        new Attempts.CreateCharacter(connection, wanted.getName(), wanted.getClassId(), draft));
    return draft.sealed().toStored();
  }

  /** The appearance among stored components. Throws {@link ComponentException}. For any thread. */
  public ByteString appearanceIn(BsonDocument stored) {
    return appearance == null
        ? ByteString.EMPTY
        : Components.load(List.of(appearance), stored)
            .peek(appearance.name())
            .map(Message::toByteString)
            .orElse(ByteString.EMPTY);
  }

  void identifyWith(IdentityHook hook) {
    identityHook = hook;
  }

  void setAppearance(Component<?> component) {
    if (appearance != null) {
      throw new IllegalArgumentException(
          "the game's appearance is the component " + appearance + " already");
    }
    if (!component.isSaved()) {
      throw new IllegalArgumentException(
          "component " + component + " must be saved, to be an appearance");
    }
    appearance = component;
  }

  /** Other players may be shown it, so it keeps no field that the game has not declared. */
  @SuppressWarnings("unchecked") // A message's parser gives its own type.
  private static <T extends Message> void dress(
      Draft draft, Component<T> component, ByteString sent) {
    if (sent.size() > MAX_APPEARANCE) {
      throw new Refusal(
          ErrorCode.BAD_REQUEST, "an appearance has up to " + MAX_APPEARANCE + " bytes");
    }
    try {
      draft.set(
          component,
          (T)
              DiscardUnknownFieldsParser.wrap(component.defaultValue().getParserForType())
                  .parseFrom(sent));
    } catch (InvalidProtocolBufferException | ComponentException e) {
      throw new Refusal(
          ErrorCode.BAD_REQUEST_VALUE,
          "the appearance is no valid " + component.defaultValue().getDescriptorForType().getName(),
          e);
    }
  }
}
