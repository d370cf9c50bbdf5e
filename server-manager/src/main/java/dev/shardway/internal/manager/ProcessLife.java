package dev.shardway.internal.manager;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A process id with its start time, so that a later process with that id is not taken for it. */
record ProcessLife(long pid, String start) {
  private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
  private static final boolean LINUX = Files.isReadable(BOOT_ID);
  private static final int START_FIELD = 19;

  /** Empty if no such process runs. */
  static Optional<ProcessLife> of(long pid) {
    Optional<String> start =
        LINUX
            ? startOnLinux(pid)
            : ProcessHandle.of(pid).flatMap(p -> p.info().startInstant()).map(Instant::toString);
    return start.map(time -> new ProcessLife(pid, time));
  }

  /**
   * The JDK's start time moves when the clock is set, and it counts as alive a dead process that
   * nobody reaps, as happens to orphans in containers.
   */
  private static Optional<String> startOnLinux(long pid) {
    try {
      String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
      List<String> fields = List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
      return List.of("Z", "X").contains(fields.getFirst())
          ? Optional.empty()
          : Optional.of(fields.get(START_FIELD) + "@" + Files.readString(BOOT_ID).strip());
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Empty unless the text is one of {@link #toString}. */
  static Optional<ProcessLife> parse(String text) {
    String[] lines = text.strip().split("\n", -1);
    return lines.length == 2 && lines[0].matches("[0-9]{1,18}")
        ? Optional.of(new ProcessLife(Long.parseLong(lines[0]), lines[1]))
        : Optional.empty();
  }

  boolean isRunning() {
    return of(pid).equals(Optional.of(this));
  }

  /** Sends SIGTERM, or with {@code force} SIGKILL. */
  void signal(boolean force) {
    ProcessHandle.of(pid)
        .filter(_ -> isRunning())
        .ifPresent(force ? ProcessHandle::destroyForcibly : ProcessHandle::destroy);
  }

  @Override
  public String toString() {
    return pid + "\n" + start + "\n";
  }
}
