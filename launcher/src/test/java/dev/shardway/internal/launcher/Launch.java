package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One run of a program, usually the packaged {@code bin/shardway}, with its output in files. */
record Launch(Process process, Path outFile, Path errFile) {
  static final Path DISTRIBUTION = Path.of(System.getProperty("shardway.distribution"));

  static Launch shardway(Path folder, String... args) {
    return of(DISTRIBUTION.resolve("bin/shardway").toString(), folder, Map.of(), args);
  }

  static Launch of(String program, Path folder, Map<String, String> environment, String... args) {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(List.of(args));
    try {
      Path out = Files.createTempFile(folder, "stdout", ".txt");
      Path err = Files.createTempFile(folder, "stderr", ".txt");
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      // A developer's own settings may name a real database.
      builder.environment().keySet().removeIf(name -> name.startsWith("SHARDWAY_"));
      builder.environment().put("JAVA25_HOME", System.getProperty("java.home"));
      builder.environment().put("SHARDWAY_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
      builder.environment().putAll(environment);
      return new Launch(guarded(builder.start()), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends the process SIGTERM if this JVM ends first, however it ends. */
  private static Process guarded(Process process) throws IOException {
    Process guard =
        new ProcessBuilder("sh", "-c", "read -r _; kill " + process.pid())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectErrorStream(true)
            .start();
    process.onExit().thenRun(guard::destroyForcibly);
    return process;
  }

  /** Sends SIGTERM, and waits for the exit code. */
  int stop() {
    process.destroy();
    return exitCode();
  }

  /** Waits for the end. */
  int exitCode() {
    return process.onExit().orTimeout(150, TimeUnit.SECONDS).join().exitValue();
  }

  String out() {
    return read(outFile);
  }

  String err() {
    return read(errFile);
  }

  /** The file may end in the middle of a character. */
  static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
