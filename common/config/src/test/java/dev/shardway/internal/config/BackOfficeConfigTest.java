package dev.shardway.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackOfficeConfigTest {
  enum Currency {
    GOLD,
    BLUE_GEMS
  }

  record Tier(String name, long price) {}

  record Shop(
      int maxPrice,
      double tax,
      boolean open,
      Duration listingLife,
      Currency currency,
      List<Tier> tiers,
      Map<String, Integer> stock,
      Tier first) {
    Shop {
      if (tax < 0) {
        throw new IllegalArgumentException("tax cannot be negative");
      }
    }
  }

  record Event(Map<String, Boolean> switches, List<Float> odds, float rate, String greeting) {}

  private static final Shop USUAL =
      new Shop(
          100,
          0.05,
          true,
          Duration.ofHours(1),
          Currency.GOLD,
          List.of(),
          Map.of(),
          new Tier("a", 1));

  @TempDir Path folder;

  @Test
  void settingsTakeThePlaceOfTheDefaults() {
    GameSettings settings =
        parse(
                """
                game:
                  settings:
                    shop:
                      max-price: 7
                      listing-life: 2d
                      currency: blue-gems
                      tiers: [{name: big, price: 9007199254740993}]
                      stock: {Sword: 3}
                      first: {price: 2}
                """)
            .game()
            .settings();

    assertThat(settings.bind("shop", USUAL))
        .isEqualTo(
            new Shop(
                7,
                0.05,
                true,
                Duration.ofDays(2),
                Currency.BLUE_GEMS,
                List.of(new Tier("big", 9007199254740993L)),
                Map.of("Sword", 3),
                new Tier("a", 2)));
    assertThat(settings.bind("absent", USUAL)).isEqualTo(USUAL);
  }

  @Test
  void flagsAndFloatsMayBeItemsAndATextMayBeEmptied() {
    Event usual = new Event(Map.of(), List.of(), 1, "hello");
    GameSettings settings =
        parse(
                """
                game:
                  settings:
                    event: {switches: {pvp: off}, odds: [0.5], greeting: ""}
                    huge: {rate: 1e39}
                    unsaid: {greeting: }
                """)
            .game()
            .settings();

    assertThat(settings.bind("event", usual))
        .isEqualTo(new Event(Map.of("pvp", false), List.of(0.5f), 1, ""));
    assertThatThrownBy(() -> settings.bind("huge", usual))
        .hasMessageContaining("rate: expected a number that fits a float");
    assertThatThrownBy(() -> settings.bind("unsaid", usual))
        .hasMessageContaining("greeting: expected a value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          max-prize: 7 | c.yaml:1: game.settings.shop.max-prize: unknown key
          max-price: lots | shop.max-price: expected a whole number
          tax: -1 | game.settings.shop: tax cannot be negative
          currency: lead | expected one of gold, blue-gems
          tiers: [{name: big}] | tiers[0].price: expected a whole number
          """)
  void aWrongSettingIsNamed(String given, String problem) {
    GameSettings settings = parse("game: {settings: {shop: {" + given + "}}}").game().settings();

    assertThatThrownBy(() -> settings.bind("shop", USUAL)).hasMessageContaining(problem);
  }

  @Test
  void secretsAreReadWhereTheyAreUsedAndNeverShown() throws IOException {
    Files.writeString(folder.resolve("key"), "from-hunter2\r\n");
    ClusterConfig config =
        parse(
            """
            game:
              secrets: {a: plain-hunter2, b: {env: KEY}, c: {file: key}, d: {env: UNSET}}
            web:
              tokens: [{name: shop, commands: [grant], token: hunter2-hunter2-hunter2}]
            """);
    Map<String, Secret> secrets = config.game().settings().secrets();

    assertThat(
            Stream.of("a", "b", "c")
                .map(name -> new String(secrets.get(name).bytes(), StandardCharsets.UTF_8)))
        .containsExactly("plain-hunter2", "env-hunter2", "from-hunter2");
    assertThatThrownBy(secrets.get("d")::bytes).hasMessageContaining("UNSET is not set");
    assertThat(ConfigReport.warnings(config)).anyMatch(line -> line.contains("game.secrets.d"));
    assertThat(String.join("\n", ConfigReport.settings(config)) + config)
        .contains("web.tokens.shop: commands [grant]")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {name: a, token: 0123456789abcdef} | expected a role, or a list of commands
          {name: a, role: king, token: 0123456789abcdef} | one of viewer, support, operator
          {name: Admin, role: viewer, token: 0123456789abcdef} | no other token has
          {name: a, role: viewer, token: hunter2} | 16 to 512
          {name: a, role: viewer, token: {env: A, file: b}} | either env or file
          """)
  void aWrongTokenIsNamed(String token, String problem) {
    assertThatThrownBy(() -> parse("web: {tokens: [" + token + "]}"))
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
  }

  private ClusterConfig parse(String yaml) {
    return ClusterConfigs.parse("c.yaml", yaml, folder, folder, Map.of("KEY", "env-hunter2"));
  }
}
