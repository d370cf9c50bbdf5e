package dev.shardway.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardway.internal.config.Secret;
import dev.shardway.internal.config.WebConfig;
import dev.shardway.internal.http.HttpError;
import dev.shardway.internal.http.Request;
import dev.shardway.internal.http.Response;
import dev.shardway.internal.http.Route;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Lets a request through only with the admin token, and not from another site's page. */
final class Guard implements Route {
  private static final String SCHEME = "Bearer ";

  private final byte @Nullable [] token;
  private final Route guarded;

  Guard(@Nullable Secret token, Route guarded) {
    this.token = token == null ? null : token.bytes();
    this.guarded = guarded;
  }

  @Override
  public Response answer(Request request) {
    if (token == null) {
      throw new HttpError(
          403, "the admin API is off, since " + WebConfig.TOKEN_VARIABLE + " is not set");
    }
    if (isFromAnotherOrigin(request)) {
      throw new HttpError(403, "requests from another origin are refused");
    }
    String header = request.header("Authorization");
    boolean isBearer = header.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    // Its time depends on the length of the first argument alone.
    if (!isBearer
        || !MessageDigest.isEqual(
            header.substring(SCHEME.length()).strip().getBytes(UTF_8), token)) {
      throw new HttpError(
          Response.error(401, "the admin token is missing or wrong")
              .with("WWW-Authenticate", "Bearer"));
    }
    return guarded.answer(request);
  }

  /** A proxy may rewrite the host, so a browser's own verdict counts where it gives one. */
  private static boolean isFromAnotherOrigin(Request request) {
    String site = request.header("Sec-Fetch-Site");
    if (!site.isEmpty()) {
      return !site.equals("same-origin") && !site.equals("none");
    }
    String origin = request.header("Origin");
    return !origin.isEmpty()
        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.header("Host"));
  }
}
