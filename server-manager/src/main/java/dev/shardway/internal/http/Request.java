package dev.shardway.internal.http;

import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;

/**
 * A whole request.
 *
 * @param method GET also for HEAD
 * @param path decoded, from its first slash
 */
public record Request(
    String method,
    String path,
    Map<String, List<String>> query,
    HttpHeaders headers,
    String body,
    InetAddress from) {
  /** Empty if it is missing. */
  public String parameter(String name) {
    return query.getOrDefault(name, List.of("")).getFirst();
  }

  /** Empty if it is missing. */
  public String header(String name) {
    return headers.get(name, "");
  }

  public void require(String wanted) {
    if (!method.equals(wanted)) {
      throw new HttpError(Response.error(405, "expected " + wanted).with("Allow", wanted));
    }
  }

  String firstSegment() {
    int end = path.indexOf('/', 1);
    return path.substring(1, end < 0 ? path.length() : end);
  }
}
