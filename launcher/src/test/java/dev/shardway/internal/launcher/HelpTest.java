package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HelpTest {
  @Test
  void everyArgumentOfEveryCommandIsDescribed() {
    assertThat(undescribed(Shardway.commandLine())).isEmpty();
  }

  private static Stream<String> undescribed(CommandLine command) {
    Stream<String> own =
        command.getCommandSpec().args().stream()
            .filter(argument -> !argument.hidden() && argument.description().length == 0)
            .map(argument -> command.getCommandName() + " " + argument.paramLabel());
    return Stream.concat(
        own, command.getSubcommands().values().stream().flatMap(HelpTest::undescribed));
  }
}
