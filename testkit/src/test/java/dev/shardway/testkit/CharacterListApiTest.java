package dev.shardway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Int64Value;
import com.google.protobuf.StringValue;
import com.google.protobuf.UnknownFieldSet;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import dev.shardway.game.Account;
import dev.shardway.game.Accounts;
import dev.shardway.game.Attempts;
import dev.shardway.game.Component;
import dev.shardway.game.Refusal;
import dev.shardway.game.Unit;
import dev.shardway.game.Viewers;
import dev.shardway.proto.CharacterSummary;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_ListCharacters;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CharacterListApiTest {
  private static final Component<StringValue> LOOK =
      Component.of("look", StringValue.getDefaultInstance()).saved().shownTo(Viewers.WATCHERS);
  private static final Component<Int64Value> GOLD =
      Component.of("gold", Int64Value.getDefaultInstance()).saved();
  private static final int RUDE = 300_001;

  @RegisterExtension
  final TestWorld world =
      TestWorld.of(
          game -> {
            game.add(GOLD);
            game.appearance(LOOK);
            game.before(
                Attempts.CreateCharacter.class,
                attempt -> {
                  checkName(attempt.name());
                  attempt
                      .character()
                      .set(GOLD, Int64Value.of(attempt.connection().account().name().length()));
                });
            game.before(Attempts.RenameCharacter.class, attempt -> checkName(attempt.name()));
          });

  private static void checkName(String name) {
    if (name.contains("Admin")) {
      throw new Refusal(RUDE, "that name is reserved");
    }
  }

  @Test
  void aGameRefusesANameAndTakesAnAppearanceThatTheListShowsAsLastSaved() {
    Session session = world.logIn("Ada", "test");
    assertRefused(session.createCharacter("Admin", 1), RUDE);
    assertRefused(
        session.createCharacter("Ada", 1, StringValue.of("x".repeat(4096))),
        ErrorCode.BAD_REQUEST_VALUE);
    assertRefused(
        session.createCharacter("Ada", 1, BytesValue.of(ByteString.fromHex("ff"))),
        ErrorCode.BAD_REQUEST_VALUE);
    StringValue red = StringValue.of("red");
    var smuggled =
        UnknownFieldSet.newBuilder()
            .addField(7, UnknownFieldSet.Field.newBuilder().addVarint(1).build())
            .build();
    assertThat(
            session
                .createCharacter("Ada", 1, red.toBuilder().setUnknownFields(smuggled).build())
                .join()
                .getAppearance())
        .isEqualTo(red.toByteString());

    TestPlayer ada = world.enter("Ada");
    assertThat(ada.get(LOOK)).isEqualTo(red);
    assertThat(ada.get(GOLD).getValue()).isEqualTo(3);
    ada.run(unit -> unit.set(LOOK, StringValue.of("bald")));
    ada.leave();

    G2C_ListCharacters list = world.logIn("Ada", "test").characters().join();
    assertThat(list.getAppearanceComponent()).isEqualTo("look");
    assertThat(list.getMayRename()).isTrue();
    assertThat(list.getCharactersList())
        .map(CharacterSummary::getAppearance)
        .containsExactly(StringValue.of("bald").toByteString());
  }

  @Test
  void aRenameFreesTheOldNameAndHoldsTheNewOneAndItsLookalikes() {
    Session session = world.logIn("one", "test");
    Session other = world.logIn("two", "test");
    long paul = session.createCharacter("Paul", 1).join().getId();
    other.createCharacter("Bob", 1).join();

    assertRefused(session.renameCharacter(paul, "Admin"), RUDE);
    assertRefused(session.renameCharacter(paul, "B0b"), ErrorCode.NAME_TAKEN_VALUE);
    assertRefused(session.renameCharacter(paul, "!"), ErrorCode.BAD_REQUEST_VALUE);
    assertRefused(other.renameCharacter(paul, "Mine"), ErrorCode.NO_SUCH_CHARACTER_VALUE);
    assertThat(session.renameCharacter(paul, "PAUL").join().getName()).isEqualTo("PAUL");
    assertRefused(other.createCharacter("Paul", 1), ErrorCode.NAME_TAKEN_VALUE);
    session.renameCharacter(paul, "Saul").join();

    assertRefused(other.createCharacter("Sau1", 1), ErrorCode.NAME_TAKEN_VALUE);
    other.createCharacter("Pau1", 1).join();
    assertThat(session.characters().join().getCharacters(0).getName()).isEqualTo("Saul");
    assertThat(world.enter("one").ask(Unit::name)).isEqualTo("Saul");
  }

  @Test
  void aUnitKnowsItsAccount() {
    TestPlayer ada = world.enter("Ada");

    assertThat(ada.ask(Unit::account)).isEqualTo(new Account("Ada"));
    ada.askWaiting(
        unit -> {
          Accounts accounts = unit.accounts();
          assertThat(accounts.find("ADA")).contains(unit.account());
          // The second grows 18 times when it is folded.
          for (String unknown : List.of("nobody", "\uFDFA".repeat(64), "\uD800", "")) {
            assertThat(accounts.find(unknown)).isEmpty();
            assertThat(unit.characters().find(unknown)).isEmpty();
          }
          assertThat(accounts.of(ada.id())).isEqualTo(unit.account());
          assertThat(accounts.characters(unit.account())).containsExactly(ada.id());
          assertThat(accounts.read(unit.account()).has(GOLD)).isFalse();
          assertThatThrownBy(() -> accounts.read(new Account("nobody")))
              .hasMessageContaining("no account nobody");
          return true;
        });
  }

  static void assertRefused(CompletableFuture<?> request, int code) {
    assertThatThrownBy(request::join)
        .cause()
        .isInstanceOfSatisfying(
            RequestException.class, e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
  }
}
