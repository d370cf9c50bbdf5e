package dev.shardway.internal.launcher;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * On Linux, has the JVM's optimising compiler give way to other threads. It works for minutes after
 * a start, and most at the first use of some code, such as in a drain. Where cores are few, it
 * would take half of them just then. The JVM's own option warns unless it runs as root, and slows
 * the quick compiler too.
 */
final class CompilerPriority {
  static final int NICENESS = 10;

  private static final Path THREADS = Path.of("/proc/self/task");
  private static final int PRIO_PROCESS = 0;

  /** Short commands have ended by then. */
  private static final long DELAY_SECONDS = 2;

  private CompilerPriority() {}

  static void lowerSoon() {
    CompletableFuture.delayedExecutor(DELAY_SECONDS, TimeUnit.SECONDS)
        .execute(() -> lower("C2 Compiler"));
  }

  /** Of the threads whose names begin so. */
  static void lower(String name) {
    if (!Files.isDirectory(THREADS)) {
      return;
    }
    try (Stream<Path> listing = Files.list(THREADS)) {
      List<Path> threads = listing.toList();
      for (Path thread : threads) {
        if (nameOf(thread).startsWith(name)) {
          setNiceness(Integer.parseInt(thread.getFileName().toString()));
        }
      }
    } catch (Throwable failure) {
      LoggerFactory.getLogger(CompilerPriority.class)
          .info("The compiler keeps its priority: {}", failure.toString());
    }
  }

  private static String nameOf(Path thread) {
    try {
      return Files.readString(thread.resolve("comm"), StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      // It has just ended.
      return "";
    }
  }

  /** It is refused only for a thread that has been given a lower priority already. */
  @SuppressWarnings("restricted")
  private static void setNiceness(int thread) throws Throwable {
    Linker linker = Linker.nativeLinker();
    var _ =
        (int)
            linker
                .downcallHandle(
                    linker.defaultLookup().findOrThrow("setpriority"),
                    FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT))
                .invokeExact(PRIO_PROCESS, thread, NICENESS);
  }
}
