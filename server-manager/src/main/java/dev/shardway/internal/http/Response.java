package dev.shardway.internal.http;

import java.util.HashMap;
import java.util.Map;

/** An answer. Its body may be shared, so nobody changes it. */
public final class Response {
  public static final String POLICY = "Content-Security-Policy";

  /** A page loads nothing but from this server, and cannot be framed. */
  public static final String OWN_FILES_ONLY =
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private static final Map<String, String> USUAL =
      Map.of(
          POLICY,
          OWN_FILES_ONLY,
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  final int status;
  final Map<String, String> headers;
  final byte[] body;

  private Response(int status, Map<String, String> headers, byte[] body) {
    this.status = status;
    this.headers = headers;
    this.body = body;
  }

  public static Response of(int status, String type, byte[] body) {
    return new Response(status, USUAL, body).with("Content-Type", type);
  }

  /** For records, maps, lists and what they hold. */
  public static Response json(int status, Object value) {
    return of(status, "application/json", Json.write(value));
  }

  public static Response error(int status, String message) {
    return json(status, Map.of("error", message));
  }

  public Response with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Response(status, more, body);
  }
}
