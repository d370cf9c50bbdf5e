package dev.shardway.internal.admin;

import static java.util.Objects.requireNonNull;

import dev.shardway.game.Outcome;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.config.WebSocketConfig;
import dev.shardway.internal.edition.Editions;
import dev.shardway.internal.http.HttpError;
import dev.shardway.internal.http.Request;
import dev.shardway.internal.http.Response;
import dev.shardway.internal.http.Route;
import dev.shardway.internal.http.StaticFiles;
import dev.shardway.internal.proto.Game_GetSchema;
import dev.shardway.internal.proto.Game_Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves {@code /play/}: the browser client, and what it must know of the cluster. */
final class Play implements Route {
  /** protobuf.js compiles its codecs, and Realms and Gates are on other ports. */
  private static final String POLICY =
      Response.OWN_FILES_ONLY + "; script-src 'self' 'unsafe-eval'; connect-src 'self' ws: wss:";

  private static final StaticFiles PAGE =
      new StaticFiles("/dev/shardway/internal/web/play", POLICY);
  private static final StaticFiles WEBJARS = new StaticFiles("/META-INF/resources/webjars");

  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration KEEP_SCHEMA = Duration.ofSeconds(1);

  /** {@code realms} holds the WebSocket addresses of those that are ready. */
  record Entrance(List<String> realms, long oldestRelease) {}

  private final Cluster cluster;
  private @Nullable Response schema;
  private long schemaTime;

  Play(Cluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public Response answer(Request request) {
    request.require("GET");
    return switch (request.path()) {
      case "/play/cluster.json" -> Response.json(200, entrance());
      case "/play/schema.json" -> schema();
      case "/play/lib/protobuf.js" -> WEBJARS.file("/protobufjs/7.5.4/dist/light/protobuf.min.js");
      case "/play/lib/long.js" -> WEBJARS.file("/long/5.3.2/umd/index.js");
      default -> PAGE.answer(request);
    };
  }

  private Entrance entrance() {
    WebSocketConfig webSocket = cluster.config().clientTransport().webSocket();
    if (!webSocket.enabled()) {
      throw new HttpError(403, "this cluster takes no browsers: clients.websocket.enabled is off");
    }
    List<String> realms =
        realms().stream()
            .map(realm -> webSocket.urlOf(realm.id(), requireNonNull(realm.client())))
            .toList();
    return new Entrance(realms, cluster.config().admission().oldestRelease());
  }

  /** Anyone may ask, so a Realm is asked at most once a second. */
  private synchronized Response schema() {
    if (schema == null || System.nanoTime() - schemaTime > KEEP_SCHEMA.toNanos()) {
      InstanceId realm = Editions.of(realms().getFirst().incarnation());
      Outcome<Game_Schema> outcome =
          cluster
              .link()
              .errands()
              .call(realm, Game_GetSchema.getDefaultInstance(), Game_Schema.class, PATIENCE);
      schema =
          outcome instanceof Outcome.Replied<Game_Schema>(var reply)
              ? Response.of(200, "application/json", reply.getJsonBytes().toByteArray())
              : Response.error(503, "a Realm does not answer");
      schemaTime = System.nanoTime();
    }
    return schema;
  }

  /** Shuffled, since a client tries them in order. */
  private List<Member> realms() {
    List<Member> ready = new ArrayList<>(cluster.membership().members(Role.REALM));
    ready.removeIf(realm -> realm.state() != Member.State.READY);
    if (ready.isEmpty()) {
      throw new HttpError(503, "no Realm is ready");
    }
    Collections.shuffle(ready);
    return ready;
  }
}
