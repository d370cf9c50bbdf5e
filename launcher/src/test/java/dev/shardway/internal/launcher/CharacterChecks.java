package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.config.Address;
import dev.shardway.proto.C2G_DeleteCharacter;
import dev.shardway.proto.C2G_LeaveGame;
import dev.shardway.proto.C2M_Clock;
import dev.shardway.proto.C2R_Hello;
import dev.shardway.proto.C2R_Register;
import dev.shardway.proto.CharacterSummary;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_CreateCharacter;
import dev.shardway.proto.G2C_DeleteCharacter;
import dev.shardway.proto.G2C_EnterGame;
import dev.shardway.proto.M2C_Clock;
import dev.shardway.proto.R2C_Hello;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Register;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Accounts and characters at level 1, on a cluster with two Gates. */
interface CharacterChecks {
  Address realm();

  /** Runs the code while every write to the store takes up to 2 s longer. */
  void withSlowStore(Runnable code) throws Exception;

  @Test
  default void anAccountIsRegisteredOnceAndAClientThatIsTooNewIsToldSo() {
    String account = Wire.newAccount();
    try (Wire realm = new Wire(realm())) {
      assertThat(realm.call(C2R_Hello.getDefaultInstance(), R2C_Hello.class).getNewestLevel())
          .isEqualTo(2);
      var register = C2R_Register.newBuilder().setAccount(account).setPassword("mine");
      realm.call(register.build(), R2C_Register.class);
      assertThat(
              realm
                  .attempt(
                      register.setAccount(account.toUpperCase(Locale.ROOT)).build(),
                      R2C_Register.class)
                  .getError())
          .isEqualTo(ErrorCode.NAME_TAKEN_VALUE);
    }
    assertThat(Wire.ticket(realm(), account, "mine", 1).getError()).isZero();
    assertThat(Wire.ticket(realm(), account, "mine", 3).getError())
        .isEqualTo(ErrorCode.CLIENT_TOO_NEW_VALUE);
  }

  @Test
  default void charactersAreCreatedListedAndDeletedByTheirOwnerAlone() {
    String name = Hero.newName() + " O'Bré";
    try (Hero hero = Hero.atList(realm());
        Hero other = Hero.atList(realm())) {
      CharacterSummary made =
          hero.wire.call(Hero.creation(name), G2C_CreateCharacter.class).getCharacter();
      assertThat(hero.list()).containsExactly(made);
      assertThat(made.getName()).isEqualTo(name);
      var delete = C2G_DeleteCharacter.newBuilder().setCharacterId(made.getId()).build();
      assertThat(other.wire.attempt(delete, G2C_DeleteCharacter.class).getError())
          .isEqualTo(ErrorCode.NO_SUCH_CHARACTER_VALUE);
      assertThat(other.wire.attempt(Hero.entry(made.getId()), G2C_EnterGame.class).getError())
          .isEqualTo(ErrorCode.NO_SUCH_CHARACTER_VALUE);

      hero.enter(made.getId()).leave();
      hero.wire.call(delete, G2C_DeleteCharacter.class);
      assertThat(hero.list()).isEmpty();
      other.wire.call(Hero.creation(name), G2C_CreateCharacter.class);
    }
  }

  @Test
  default void aNameThatLooksLikeAnotherIsTakenUntilThatIsDeleted() {
    String tail = Hero.newName();
    try (Hero hero = Hero.atList(realm())) {
      for (List<String> pair :
          List.of(List.of("D’Arvel", "D'Arvel"), List.of("İnciser", "inciser"))) {
        long first =
            hero.wire
                .call(Hero.creation(pair.getFirst() + tail), G2C_CreateCharacter.class)
                .getCharacter()
                .getId();
        var second = Hero.creation(pair.getLast() + tail);
        assertThat(hero.wire.attempt(second, G2C_CreateCharacter.class).getError())
            .isEqualTo(ErrorCode.NAME_TAKEN_VALUE);
        hero.wire.call(
            C2G_DeleteCharacter.newBuilder().setCharacterId(first).build(),
            G2C_DeleteCharacter.class);
        hero.wire.call(second, G2C_CreateCharacter.class);
      }
    }
  }

  @Test
  default void aBadNameOrClassIsRefused() {
    try (Hero hero = Hero.atList(realm())) {
      for (String bad :
          List.of(
              "", "a", "a".repeat(21), " ab", "a  b", "a\nb", "<b>x", "Player#7", "\u3164\u3164")) {
        assertThat(hero.wire.attempt(Hero.creation(bad), G2C_CreateCharacter.class).getError())
            .as(bad)
            .isEqualTo(ErrorCode.BAD_REQUEST_VALUE);
      }
      var classless = Hero.creation(Hero.newName()).toBuilder().setClassId(99).build();
      assertThat(hero.wire.attempt(classless, G2C_CreateCharacter.class).getError())
          .isEqualTo(ErrorCode.NO_SUCH_CLASS_VALUE);
      assertThat(hero.list()).isEmpty();
    }
  }

  @Test
  default void twentyAccountsRacingForOneNameGiveOneWinner() {
    String tail = Hero.newName();
    List<String> forms =
        List.of("Caf\u00e9ß", "CAFE\u0301SS", "\uff43af\u00e9ss", "caf\u00e9\ufe0f\u1e9e");
    List<Hero> racers = Stream.generate(() -> Hero.atList(realm())).limit(20).toList();
    for (int i = 0; i < racers.size(); i++) {
      racers.get(i).wire.ask(Hero.creation(forms.get(i % forms.size()) + tail));
    }
    List<Integer> errors =
        racers.stream()
            .map(each -> each.wire.await(G2C_CreateCharacter.class, _ -> true).getError())
            .toList();
    assertThat(errors).containsOnly(0, ErrorCode.NAME_TAKEN_VALUE).containsOnlyOnce(0);
    assertThat(racers.stream().mapToInt(each -> each.list().size()).sum()).isEqualTo(1);
    racers.forEach(Hero::close);
  }

  @Test
  default void theSlotLimitHoldsWhenTwentyLoginsRace() {
    String account = Wire.newAccount();
    List<R2C_Login> tickets =
        Stream.generate(() -> Hero.ticket(realm(), account)).limit(20).toList();
    List<Hero> racers = new ArrayList<>();
    for (R2C_Login ticket : tickets) {
      racers.add(new Hero(account, ticket));
      for (int i = 0; i < 7; i++) {
        racers.getLast().wire.ask(Hero.creation(Hero.newName()));
      }
    }
    Hero last = racers.getLast();
    assertThat(last.list()).hasSize(5);
    assertThat(last.wire.all(G2C_CreateCharacter.class).getLast().getError())
        .isEqualTo(ErrorCode.NO_FREE_SLOT_VALUE);
    racers.forEach(Hero::close);
  }

  @Test
  default void leavingRemovesTheCharacterAndAnotherEntersOnTheSameConnection() {
    try (Hero watcher = Hero.playing(realm());
        Hero hero = Hero.atList(realm())) {
      long first = hero.create();
      long second = hero.create();
      hero.enter(first).steer(-950, -1000);
      watcher.see(first);
      hero.leave();
      hero.wire.click(0, 0);
      watcher.seeGone(first);

      hero.enter(second).wire.click(-5, -5);
      watcher.wire.until(() -> watcher.view.destinationOf(second).equals(List.of(-500, 0, -500)));
      assertThat(watcher.view.ofCharacter(first)).isEmpty();
      assertThat(hero.view.ofCharacter(first)).isEmpty();
      hero.leave();
      assertThat(hero.enter(first).view.destinationOf(first)).containsExactly(-950, 0, -1000);
    }
  }

  @Test
  default void aSecondLoginWithAnotherCharacterLeavesOneInTheWorld() {
    try (Hero first = Hero.playing(realm());
        Hero second = new Hero(realm(), first.account)) {
      first.wire.awaitClosed();
      assertThat(second.enter(second.create()).view.ofCharacter(first.id)).isEmpty();
    }
  }

  @Test
  default void anAccountRacedThroughTwoGatesEndsEachRoundWithOneConnectionAndOneUnit() {
    try (Hero first = Hero.playing(realm())) {
      int throughBoth = 0;
      Hero winner = first;
      while (throughBoth < (FaultCluster.AT_DEFAULTS ? 200 : 40)) {
        List<R2C_Login> tickets =
            List.of(Hero.ticket(realm(), first.account), Hero.ticket(realm(), first.account));
        if (tickets.getFirst().getAddress().equals(tickets.getLast().getAddress())) {
          continue;
        }
        throughBoth++;
        List<CompletableFuture<Optional<Hero>>> racers =
            tickets.stream()
                .map(
                    ticket ->
                        CompletableFuture.supplyAsync(
                            () -> race(first, ticket), Thread::startVirtualThread))
                .toList();
        // The loser may have entered before it lost.
        List<Hero> entered = racers.stream().flatMap(racer -> racer.join().stream()).toList();
        List<Hero> alive = entered.stream().filter(CharacterChecks::controlsTheUnit).toList();
        assertThat(alive).hasSize(1);
        winner.wire.awaitClosed();
        winner.close();
        winner = alive.getFirst();
        for (Hero loser : entered) {
          if (loser != winner) {
            loser.wire.awaitClosed();
            loser.close();
          }
        }
        winner.see(first.id);
        assertThat(winner.view.ofCharacter(first.id)).hasSize(1);
      }
      winner.close();
    }
  }

  @Test
  default void enteringAtOnceThroughAnotherGateNeverLoadsStaleDataFromASlowStore()
      throws Exception {
    String account = Wire.newAccount();
    R2C_Login one = Hero.ticket(realm(), account);
    R2C_Login other =
        Stream.generate(() -> Hero.ticket(realm(), account))
            .filter(each -> !each.getAddress().equals(one.getAddress()))
            .findFirst()
            .orElseThrow();
    try (Hero leaver = new Hero(account, one)) {
      leaver.enter(leaver.create());
      withSlowStore(
          () -> {
            leaver.steer(-900, -1000);
            leaver.wire.call(C2M_Clock.getDefaultInstance(), M2C_Clock.class);
            leaver.wire.ask(C2G_LeaveGame.getDefaultInstance());
            try (Hero back = new Hero(account, other)) {
              assertThat(back.enter(leaver.id).view.destinationOf(leaver.id))
                  .containsExactly(-900, 0, -1000);
            }
          });
    }
  }

  private static Optional<Hero> race(Hero original, R2C_Login ticket) {
    Hero racer = null;
    try {
      racer = new Hero(original.account, ticket);
      racer.wire.call(Hero.entry(original.id), G2C_EnterGame.class);
      return Optional.of(racer);
    } catch (AssertionError | UncheckedIOException lost) {
      assertThat(lost).hasMessageNotContaining("fell silent");
      Optional.ofNullable(racer).ifPresent(Hero::close);
      return Optional.empty();
    }
  }

  private static boolean controlsTheUnit(Hero hero) {
    try {
      return hero.wire.attempt(C2M_Clock.getDefaultInstance(), M2C_Clock.class).getError() == 0;
    } catch (AssertionError | UncheckedIOException _) {
      return false;
    }
  }
}
