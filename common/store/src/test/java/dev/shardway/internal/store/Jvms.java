package dev.shardway.internal.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Several processes of one test class, which take and give lines. Closing kills them. */
final class Jvms implements AutoCloseable {
  private final List<Process> processes = new ArrayList<>();

  Jvms(int count, Class<?> main, String... args) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "-Dslf4j.internal.verbosity=ERROR",
                main.getName()));
    command.addAll(List.of(args));
    for (int i = 0; i < count; i++) {
      processes.add(
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start());
    }
  }

  void tellAll(String line) throws IOException {
    for (Process process : processes) {
      process.outputWriter().append(line).append('\n').flush();
    }
  }

  List<String> nextLines() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Process process : processes) {
      lines.add(process.inputReader().readLine());
    }
    return lines;
  }

  @Override
  public void close() {
    processes.forEach(Process::destroyForcibly);
    processes.forEach(process -> process.onExit().join());
  }
}
