package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardway.internal.control.Player;
import dev.shardway.internal.control.Players;
import dev.shardway.internal.http.Json;
import dev.shardway.internal.records.Names;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "player", description = "Finds, kicks or bans a player of a running cluster.")
final class PlayerCommand {
  /** Whom a command means, and on which cluster. */
  static final class Target {
    @Parameters(
        paramLabel = "NAME",
        description = "A character's name or id, or an account's name.")
    private String name = "";

    @Option(names = "--account", description = "NAME is an account's, whoever else has it.")
    private boolean isAccount;

    @Mixin private OperatorOptions options = new OperatorOptions();

    private List<Player> matches(Players players) {
      List<Player> found =
          players.find(name).stream()
              .filter(player -> !isAccount || Names.fold(player.account()).equals(Names.fold(name)))
              .toList();
      if (found.isEmpty()) {
        throw new NoSuchElementException(
            "there is no "
                + (isAccount ? "account" : "character or account")
                + " \""
                + name
                + "\"");
      }
      return found;
    }

    private void act(BiFunction<Players, String, String> onAccount)
        throws IOException, InterruptedException, ExecutionException {
      options.withPlayers(
          players -> {
            List<String> accounts = matches(players).stream().map(Player::account).toList();
            if (accounts.size() > 1) {
              throw new IllegalArgumentException(
                  "\"%s\" fits the accounts %s; name one with --account"
                      .formatted(name, String.join(" and ", accounts)));
            }
            print(onAccount.apply(players, accounts.getFirst()));
          });
    }
  }

  @Command(name = "find", description = "Shows a player's characters, and where it is.")
  void find(
      @Mixin Target target,
      @Option(names = "--json", description = "Print a JSON list.") boolean json)
      throws IOException, InterruptedException, ExecutionException {
    target.options.withPlayers(
        players -> {
          List<Player> found = target.matches(players);
          if (json) {
            Shardway.console().println(new String(Json.write(found), UTF_8));
          } else {
            found.forEach(PlayerCommand::show);
          }
        });
  }

  @Command(name = "kick", description = "Disconnects a player, who may log in again.")
  void kick(
      @Mixin Target target,
      @Option(
              names = "--reason",
              paramLabel = "TEXT",
              defaultValue = "",
              description = "What the player is told.")
          String reason)
      throws IOException, InterruptedException, ExecutionException {
    target.act((players, account) -> players.kick(account, reason));
  }

  @Command(name = "ban", description = "Disconnects a player, and refuses its account's logins.")
  void ban(
      @Mixin Target target,
      @Option(
              names = "--reason",
              paramLabel = "TEXT",
              defaultValue = "",
              description = "What the player is told.")
          String reason,
      @Option(
              names = "--for",
              paramLabel = "TIME",
              converter = TimeText.class,
              description = "Such as 12h or 7d. Default: for ever.")
          @Nullable Duration length)
      throws IOException, InterruptedException, ExecutionException {
    target.act(
        (players, account) ->
            players.ban(account, reason, length == null ? Duration.ZERO : length));
  }

  @Command(name = "unban", description = "Lifts a ban.")
  void unban(@Mixin Target target) throws IOException, InterruptedException, ExecutionException {
    target.act(Players::unban);
  }

  private static void show(Player player) {
    print("Account " + player.account() + (player.ban() == null ? "" : " (" + player.ban() + ")"));
    Player.Whereabouts at = player.whereabouts();
    for (Player.Persona character : player.characters()) {
      boolean isThere = at != null && at.character().equals(character.id());
      print(
          "  %s, id %s%s"
              .formatted(
                  character.name(), character.id(), at != null && isThere ? ": " + place(at) : ""));
    }
    if (at == null) {
      print("  " + Objects.requireNonNullElse(player.note(), "Not in the world"));
    }
  }

  private static String place(Player.Whereabouts at) {
    return String.format(
        Locale.ROOT,
        "%s, %s, at (%.1f, %.1f, %.1f), on %s, %s",
        at.map(),
        at.instance().isEmpty() ? "line " + at.line() : "instance " + at.instance(),
        at.x(),
        at.y(),
        at.z(),
        at.process(),
        at.gate() == null ? "waiting for its client" : "through " + at.gate());
  }

  /** Players' text must not steer the terminal. */
  private static void print(String line) {
    Shardway.console().println(line.replaceAll("[\\p{Cc}\\p{Cf}]", "?"));
  }
}
