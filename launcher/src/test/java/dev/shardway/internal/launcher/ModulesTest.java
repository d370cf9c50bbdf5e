package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.game.GameModule;
import dev.shardway.game.LoginHook;
import dev.shardway.game.Refusal;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.edition.GameLoader;
import dev.shardway.internal.tally.ReadTally;
import dev.shardway.internal.tally.RivalProto;
import dev.shardway.proto.C2M_Echo;
import dev.shardway.proto.ErrorCode;
import dev.shardway.sample.proto.BagProto;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ModulesTest {
  @TempDir Path folder;

  static Stream<Arguments> mistakes() {
    Int64Value zero = Int64Value.getDefaultInstance();
    return Stream.of(
        mistake(
            "C2M_UseItem and Rival both have opcode 20001",
            game -> {
              game.add(BagProto.getDescriptor());
              game.add(RivalProto.getDescriptor());
            }),
        mistake(
            "C2M_Echo has opcode 251, and a game's own start at 20000",
            game -> game.units().onMessage(C2M_Echo.class, (_, _) -> {})),
        mistake(
            "two components have the name bag",
            game -> game.add(Component.of("bag", zero), Component.of("bag", zero))),
        mistake(
            "ReadTally needs a reply",
            game -> game.units().onMessage(ReadTally.class, (_, _) -> {})),
        mistake("the table \"words\" is missing", game -> game.table("words", Greeter.Word.class)),
        mistake(
            "spawn_rules.csv",
            game ->
                game.table("spawn_rules", Rule.class)
                    .references("point", game.table("monsters", Row.class))));
  }

  record Row(int id) {}

  record Rule(int id, int point) {}

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeInAModuleStopsTheStartAndIsNamed(String message, GameModule module) {
    GameLoader loader =
        new GameLoader(ClusterConfigs.development(folder, Map.of()), List.of(module));
    assertThatThrownBy(loader::load).hasMessageContaining(message);
  }

  @Test
  void aLoginHookTakesThePlaceOfPasswords() {
    LoginHook hook =
        (account, token) ->
            switch (token) {
              case "unpaid" -> throw new Refusal(300_100, "renew your subscription");
              case "down" -> throw new IOException("a private detail");
              default -> token.equals("token of " + account);
            };
    try (var cluster =
        new InProcessCluster(folder, "")
            .modules(game -> game.checkLoginsWith(hook))
            .start("gate-1", "realm-1")) {
      assertThat(Wire.ticket(cluster.realm(), "Ann", "token of Ann").getError()).isZero();
      assertThat(Wire.ticket(cluster.realm(), "Ann", "token of Bob").getError())
          .isEqualTo(ErrorCode.WRONG_PASSWORD_VALUE);
      assertThat(Wire.ticket(cluster.realm(), "ANN", "token of ANN").getError())
          .isEqualTo(ErrorCode.NAME_TAKEN_VALUE);
      assertThat(Wire.ticket(cluster.realm(), "Ann", "unpaid").getMessage())
          .isEqualTo("renew your subscription");
      assertThat(Wire.ticket(cluster.realm(), "Ann", "down").getMessage())
          .isEqualTo("the account service does not answer");

      cluster.stop("realm-1");
      cluster.modules().start("realm-1");
      assertThat(Wire.ticket(cluster.realm(), "Ann", "token of Ann").getError())
          .isEqualTo(ErrorCode.WRONG_PASSWORD_VALUE);
    }
  }

  private static Arguments mistake(String message, GameModule module) {
    return Arguments.of(message, module);
  }
}
