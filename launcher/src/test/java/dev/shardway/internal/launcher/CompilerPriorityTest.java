package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class CompilerPriorityTest {
  @Test
  void onlyTheNamedThreadGivesWay() throws Exception {
    int before = niceness();
    FutureTask<Integer> lowered =
        new FutureTask<>(
            () -> {
              CompilerPriority.lower("Toy Compiler");
              return niceness();
            });

    Thread.ofPlatform().name("Toy CompilerThread0").start(lowered);

    assertThat(lowered.get()).isGreaterThanOrEqualTo(CompilerPriority.NICENESS);
    assertThat(niceness()).isEqualTo(before);
  }

  private static int niceness() throws IOException {
    String stat = Files.readString(Path.of("/proc/thread-self/stat"));
    return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[16]);
  }
}
