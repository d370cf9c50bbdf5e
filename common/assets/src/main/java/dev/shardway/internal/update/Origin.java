package dev.shardway.internal.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardway.internal.update.TransferException.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * The server of a release: any HTTP server, with or without ranges. It uses the JDK's older client,
 * since the newer one cannot time out a body that stalls.
 */
final class Origin {
  private static final int MAX_REDIRECTS = 5;
  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  interface Attempt<T> {
    T run() throws IOException, InterruptedException;
  }

  private final UpdateSettings settings;
  private final String base;
  private final String query;
  private final Semaphore connections;
  private final AtomicLong received = new AtomicLong();

  Origin(UpdateSettings settings) {
    this.settings = settings;
    URI address = URI.create(settings.address.toASCIIString());
    base =
        address.getScheme()
            + "://"
            + address.getRawAuthority()
            + address.getRawPath().replaceFirst("(/Version\\.txt|/+)$", "")
            + "/";
    query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
    connections = new Semaphore(settings.connections);
  }

  static boolean isHttp(URI address) {
    String authority = address.getRawAuthority();
    return String.valueOf(address.getScheme()).matches("(?i)https?")
        && authority != null
        && !authority.contains("@")
        && address.getPort() <= 0xFFFF;
  }

  /** For messages too, so without the query, which may be a secret. */
  String url(String path) {
    return base + URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  long received() {
    return received.get();
  }

  /** Repeats an attempt after growing pauses. One that raised {@code progress} does not count. */
  <T> T retrying(LongSupplier progress, Attempt<T> attempt)
      throws IOException, InterruptedException {
    long best = progress.getAsLong();
    for (int failures = 0; ; ) {
      try {
        return attempt.run();
      } catch (TransferException e) {
        if (Thread.interrupted()) {
          throw new InterruptedException("the update was cancelled");
        }
        long now = progress.getAsLong();
        failures = now > best ? 0 : failures + 1;
        best = Math.max(best, now);
        if (e.kind == Kind.REFUSED || failures >= settings.attempts) {
          throw e;
        }
        if (failures > 0) {
          // Spread out, so that all clients do not return to a restarted server at once.
          long pause =
              Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures - 1, 10));
          Thread.sleep(ThreadLocalRandom.current().nextLong(pause, 2 * pause));
        }
      }
    }
  }

  /** One attempt at a small file. It stops soon after passing {@code limit}. */
  byte[] readAll(String path, int limit, Map<String, String> headers)
      throws IOException, InterruptedException {
    try (Response response = get(path, headers)) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      byte[] part;
      do {
        part = response.readSome();
        all.writeBytes(part);
      } while (part.length > 0 && all.size() <= limit);
      return all.toByteArray();
    }
  }

  Response get(String path, Map<String, String> headers) throws IOException, InterruptedException {
    connections.acquire();
    boolean opened = false;
    try {
      Response response =
          new Response(
              url(path), connect(url(path), headers), received::addAndGet, connections::release);
      opened = true;
      return response;
    } catch (TransferException e) {
      throw e;
    } catch (IOException e) {
      throw TransferException.network(url(path), e);
    } catch (IllegalArgumentException _) {
      throw new TransferException(
          Kind.REFUSED, url(path) + " is, or redirects to, an invalid address");
    } finally {
      if (!opened) {
        connections.release();
      }
    }
  }

  private HttpURLConnection connect(String url, Map<String, String> headers) throws IOException {
    URI target = URI.create(url + query);
    for (int redirects = 0; ; redirects++) {
      HttpURLConnection connection = (HttpURLConnection) target.toURL().openConnection();
      connection.setConnectTimeout(settings.timeoutMillis);
      connection.setReadTimeout(settings.timeoutMillis);
      // The JDK would not follow one from HTTP to HTTPS.
      connection.setInstanceFollowRedirects(false);
      connection.setRequestProperty("Accept", "*/*");
      connection.setRequestProperty("Accept-Encoding", "identity");
      connection.setRequestProperty("User-Agent", "Shardway-Updater");
      headers.forEach(connection::setRequestProperty);
      int status = connection.getResponseCode();
      if (status == 200 || status == 206) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      connection.disconnect();
      if (status / 100 != 3 || location == null) {
        boolean passing = status >= 500 || status == 408 || status == 429 || status < 0;
        throw new TransferException(
            passing ? Kind.NETWORK : Kind.REFUSED,
            "cannot fetch " + url + ": the server answered HTTP " + status);
      }
      URI next = target.resolve(location);
      if (redirects == MAX_REDIRECTS || !isHttp(next) || (isSecure(target) && !isSecure(next))) {
        throw new TransferException(
            Kind.REFUSED,
            url + " redirects more than " + MAX_REDIRECTS + " times, or to an unsafe address");
      }
      target = next;
    }
  }

  private static boolean isSecure(URI address) {
    return "https".equalsIgnoreCase(address.getScheme());
  }
}
