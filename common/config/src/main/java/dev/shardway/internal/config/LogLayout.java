package dev.shardway.internal.config;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;

/** Lays out events so that nothing but an event can start a line, whatever text it quotes. */
final class LogLayout extends LayoutBase<ILoggingEvent> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final int MAX_MESSAGE = 8192;

  @Override
  public String doLayout(ILoggingEvent event) {
    StringBuilder out = new StringBuilder(160);
    out.append(TIME.format(event.getInstant())).append(' ').append(event.getLevel()).append(" [");
    escape(event.getThreadName(), out);
    out.append("] ").append(event.getLoggerName()).append(": ");
    escape(String.valueOf(event.getFormattedMessage()), out);
    if (event.getThrowableProxy() != null) {
      ThrowableProxyUtil.asString(event.getThrowableProxy())
          .lines()
          .forEach(line -> escape(line, out.append("\n\t")));
    }
    return out.append('\n').toString();
  }

  private static void escape(String text, StringBuilder out) {
    for (int i = 0; i < Math.min(text.length(), MAX_MESSAGE); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append(c);
        default -> {
          if (isControl(c)) {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            out.append(c);
          }
        }
      }
    }
    if (text.length() > MAX_MESSAGE) {
      out.append("... (").append(text.length()).append(" characters)");
    }
  }

  private static boolean isControl(char c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
