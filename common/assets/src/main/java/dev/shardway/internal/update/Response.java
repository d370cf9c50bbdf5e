package dev.shardway.internal.update;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The body of a 200 or 206 response. Every failure to read it is a {@link TransferException}. */
final class Response implements Closeable {
  private static final Pattern RANGE = Pattern.compile("bytes ([0-9]{1,18})-.*");

  /** Whether the server sent a range, not the whole file. */
  final boolean partial;

  /** What If-Range may be given to continue this content; empty if there is nothing. */
  final String validator;

  private final String url;
  private final InputStream body;
  private final LongConsumer counter;
  private final Runnable onClose;
  private final long statedEnd;
  private long position;

  Response(String url, HttpURLConnection connection, LongConsumer counter, Runnable onClose)
      throws IOException {
    this.url = url;
    this.counter = counter;
    this.onClose = onClose;
    partial = connection.getResponseCode() == 206;
    if (partial) {
      Matcher range = RANGE.matcher(String.valueOf(connection.getHeaderField("Content-Range")));
      if (!range.matches()) {
        connection.disconnect();
        throw new IOException("its Content-Range is malformed");
      }
      position = Long.parseLong(range.group(1));
    }
    statedEnd = position + connection.getContentLengthLong();
    String tag = connection.getHeaderField("ETag");
    validator =
        tag != null && !tag.startsWith("W/")
            ? tag
            : requireNonNullElse(connection.getHeaderField("Last-Modified"), "");
    body = connection.getInputStream();
  }

  /** The place in the file of the next byte. */
  long position() {
    return position;
  }

  /** Reads what has arrived, or nothing at the end. */
  byte[] readSome() throws TransferException {
    byte[] buffer = new byte[1 << 14];
    return Arrays.copyOf(buffer, Math.max(0, read(buffer, 0)));
  }

  /** Skips to a place in the file, and reads exactly so many bytes. */
  byte[] readAt(long offset, int length) throws TransferException {
    if (offset < position) {
      throw TransferException.network(
          url, new IOException("the server sent another range than was asked for"));
    }
    while (position < offset) {
      fill(new byte[(int) Math.min(1 << 16, offset - position)]);
    }
    byte[] bytes = new byte[length];
    fill(bytes);
    return bytes;
  }

  private void fill(byte[] bytes) throws TransferException {
    for (int done = 0; done < bytes.length; ) {
      int count = read(bytes, done);
      if (count < 0) {
        throw TransferException.network(url, new EOFException());
      }
      done += count;
    }
  }

  private int read(byte[] buffer, int from) throws TransferException {
    try {
      int count = body.read(buffer, from, buffer.length - from);
      if (count >= 0) {
        position += count;
        counter.accept(count);
      } else if (position < statedEnd) {
        throw new EOFException();
      }
      return count;
    } catch (IOException e) {
      throw TransferException.network(url, e);
    }
  }

  @Override
  public void close() {
    try {
      body.close();
    } catch (IOException _) {
      // All that was needed has been read and checked.
    } finally {
      onClose.run();
    }
  }
}
