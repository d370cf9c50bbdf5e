package dev.shardway.internal.launcher;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.control.Operator;
import dev.shardway.internal.control.Reload;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Watches a game's jars and tables for {@code dev}. It polls, which works on every file system. */
final class GameFiles {
  private static final long POLL_MILLIS = 300;

  private final ClusterConfig config;
  private String loaded;

  /** Before the servers read the files, so that no change is missed. */
  GameFiles(ClusterConfig config) {
    this.config = config;
    loaded = look();
  }

  /** Blocks until the latch opens. A change counts once the files have been still for a moment. */
  void reloadOnChange(Supplier<Operator> operator, PrintWriter out, CountDownLatch stop)
      throws InterruptedException {
    String last = loaded;
    while (!stop.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      String now = look();
      if (now.equals(last) && !now.equals(loaded)) {
        loaded = now;
        try {
          new Reload(operator.get()).run();
        } catch (RuntimeException e) {
          out.println(Shardway.messageOf(e));
        }
      }
      last = now;
    }
  }

  private String look() {
    List<Path> files = new ArrayList<>(config.game().logic());
    files.addAll(config.game().model());
    try {
      if (config.tables() != null) {
        try (Stream<Path> tables = Files.list(config.tables())) {
          tables.sorted().forEach(files::add);
        }
      }
      StringBuilder seen = new StringBuilder();
      for (Path file : files) {
        BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
        seen.append(List.of(file, facts.lastModifiedTime(), facts.size()));
      }
      return seen.toString();
    } catch (IOException e) {
      return e.toString();
    }
  }
}
