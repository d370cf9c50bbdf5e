package dev.shardway.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.filter.ThresholdFilter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Sets up the logging of a whole JVM. Each call replaces what the one before set up. */
public final class Logging {
  private static final int QUEUE = 8192;
  private static final int FLUSH_MILLIS = 10_000;

  /**
   * These report every attempt to reconnect with a stack trace; our own code reports the outage.
   */
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "org.apache.zookeeper", "error",
          "org.apache.zookeeper.ClientCnxn", "off",
          "org.apache.zookeeper.client.StaticHostProvider", "off",
          "org.apache.curator", "off",
          "org.mongodb.driver", "error",
          // Its errors are noise: another JVM tidied the temporary folder first.
          "org.sqlite.SQLiteJDBCLoader", "off");

  private Logging() {}

  public static Path folder(ClusterConfig config) {
    return config.data().resolve("logs");
  }

  /** Logs to the process's rotating file; with {@code console}, warnings also go to stderr. */
  public static synchronized void start(ClusterConfig config, String processId, boolean console) {
    Path file = folder(config).resolve(processId + ".log");
    try {
      Files.createDirectories(folder(config));
      Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new ConfigException("cannot write the log file " + file + ": " + e, e);
    }
    Logger root = reset(config.logging().level(), config.logging().levels());
    root.addAppender(inBackground(rotating(file, config.logging())));
    if (console) {
      AsyncAppender warnings = inBackground(stderr());
      ThresholdFilter threshold = new ThresholdFilter();
      threshold.setLevel("warn");
      threshold.start();
      warnings.addFilter(threshold);
      root.addAppender(warnings);
    }
  }

  /** For tools: warnings and errors go to stderr, and nothing to a file. */
  public static synchronized void quiet() {
    reset("warn", Map.of()).addAppender(stderr());
  }

  /** Writes out what is queued and closes the file. Later warnings go to stderr. */
  public static void stop() {
    quiet();
  }

  private static Logger reset(String rootLevel, Map<String, String> levels) {
    LoggerContext context = context();
    context.reset();
    LIBRARIES.forEach(
        (library, level) -> {
          if (levels.keySet().stream().noneMatch(name -> library.startsWith(name + "."))) {
            context.getLogger(library).setLevel(Level.toLevel(level));
          }
        });
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.toLevel(rootLevel));
    levels.forEach((name, level) -> context.getLogger(name).setLevel(Level.toLevel(level)));
    return root;
  }

  private static LoggerContext context() {
    return (LoggerContext) LoggerFactory.getILoggerFactory();
  }

  /** A full queue drops events: an event loop must not wait for a disk or a terminal. */
  private static AsyncAppender inBackground(Appender<ILoggingEvent> target) {
    AsyncAppender queue = new AsyncAppender();
    queue.setContext(context());
    queue.setName(target.getName() + "-queue");
    queue.setQueueSize(QUEUE);
    queue.setNeverBlock(true);
    queue.setMaxFlushTime(FLUSH_MILLIS);
    queue.addAppender(target);
    queue.start();
    return queue;
  }

  private static Appender<ILoggingEvent> rotating(Path file, LoggingConfig config) {
    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(context());
    appender.setName("file");
    appender.setFile(file.toString());
    appender.setEncoder(encoder());

    appender.setRollingPolicy(new NumberedRotation(file, config.keepFiles()));

    SizeBasedTriggeringPolicy<ILoggingEvent> size = new SizeBasedTriggeringPolicy<>();
    size.setContext(context());
    size.setMaxFileSize(new FileSize(config.fileBytes()));
    size.setCheckIncrement(ch.qos.logback.core.util.Duration.buildByMilliseconds(0));
    size.start();
    appender.setTriggeringPolicy(size);
    appender.start();
    return appender;
  }

  private static Appender<ILoggingEvent> stderr() {
    ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
    appender.setContext(context());
    appender.setName("stderr");
    appender.setTarget("System.err");
    appender.setEncoder(encoder());
    appender.start();
    return appender;
  }

  private static LayoutWrappingEncoder<ILoggingEvent> encoder() {
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(context());
    encoder.setCharset(UTF_8);
    encoder.setLayout(new LogLayout());
    encoder.start();
    return encoder;
  }
}
