package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.internal.config.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Speaks to the admin API as a script would. */
record AdminClient(Address server, List<String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private static final ObjectMapper JSON = new ObjectMapper();

  record Answer(int status, JsonNode body) {
    JsonNode ok() {
      assertThat(status).as("the status of %s", body).isBetween(200, 202);
      return body;
    }

    void isError(int wanted, String text) {
      assertThat(body.path("error").asText()).contains(text);
      assertThat(status).isEqualTo(wanted);
    }
  }

  AdminClient with(String header, String value) {
    return new AdminClient(
        server, Stream.concat(headers.stream(), Stream.of(header, value)).toList());
  }

  Answer get(String path) {
    return send(path, HttpRequest.newBuilder());
  }

  /** Single quotes stand for double ones. */
  Answer post(String order, String json, Object... arguments) {
    String body = json.replace('\'', '"').formatted(arguments);
    return send(
        "/api/" + order, HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  /** Waits for the end of the latest operation. */
  JsonNode outcome() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () -> get("/api/cluster").ok().path("operation"),
            operation -> !operation.path("state").asText().equals("running"));
  }

  private Answer send(String path, HttpRequest.Builder request) {
    for (int i = 0; i < headers.size(); i += 2) {
      request.header(headers.get(i), headers.get(i + 1));
    }
    request.uri(URI.create("http://" + server + path));
    HttpResponse<String> response =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    try {
      return new Answer(response.statusCode(), JSON.readTree(response.body()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From what {@code up} or {@code dev} prints. */
  static String dashboardLinkIn(String output) {
    return output.replaceFirst("(?s).*Dashboard: (\\S+).*", "$1");
  }
}
