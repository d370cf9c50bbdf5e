package dev.shardway.internal.admin;

import dev.shardway.game.Refusal;
import dev.shardway.internal.control.Reload;
import dev.shardway.internal.control.Restart;
import dev.shardway.internal.http.Body;
import dev.shardway.internal.http.HttpError;
import dev.shardway.internal.http.Request;
import dev.shardway.internal.http.Response;
import dev.shardway.internal.http.Route;
import dev.shardway.internal.net.TokenBucket;
import dev.shardway.internal.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The paths under {@code /api/}. */
final class AdminApi implements Route {
  private static final Logger LOG = LoggerFactory.getLogger(AdminApi.class);
  private static final int ORDERS_PER_SECOND = 10;
  private static final int ORDER_BURST = 50;

  private record Order(List<String> fields, Function<Body, Response> action) {}

  private final Cluster cluster;
  private final Overview overview;
  private final Operations operations;
  private final TokenBucket orderRate =
      new TokenBucket(ORDERS_PER_SECOND, ORDER_BURST, System.nanoTime());
  private final Map<String, Function<Request, Object>> questions;
  private final Map<String, Order> orders =
      Map.of(
          "kick",
          new Order(List.of("account", "reason"), this::kick),
          "ban",
          new Order(List.of("account", "reason", "seconds"), this::ban),
          "unban",
          new Order(List.of("account"), this::unban),
          "announce",
          new Order(List.of("text"), this::announce),
          "maintenance",
          new Order(List.of("on", "message", "allowed"), this::maintenance),
          "drain",
          new Order(List.of("id", "force"), this::drain),
          "restart",
          new Order(List.of("id", "rolling", "force"), this::restart),
          "reload",
          new Order(List.of(), _ -> reload()));

  AdminApi(Cluster cluster) {
    this.cluster = cluster;
    operations = new Operations(cluster);
    overview = new Overview(cluster, operations);
    questions =
        Map.of(
            "cluster", overview::ofCluster,
            "scene", overview::ofScene,
            "players", request -> cluster.players().find(request.parameter("q")));
  }

  @Override
  public Response answer(Request request) {
    String name = request.path().replaceFirst("^/api/", "");
    try {
      Function<Request, Object> question = questions.get(name);
      if (question != null) {
        request.require("GET");
        return Response.json(200, question.apply(request));
      }
      return obey(name, request);
    } catch (IllegalArgumentException e) {
      throw new HttpError(400, String.valueOf(e.getMessage()));
    } catch (NoSuchElementException e) {
      throw new HttpError(404, String.valueOf(e.getMessage()));
    } catch (Refusal | StoreException e) {
      throw new HttpError(503, String.valueOf(e.getMessage()));
    }
  }

  private Response obey(String name, Request request) {
    Order order = orders.get(name);
    if (order == null) {
      throw HttpError.notFound();
    }
    request.require("POST");
    synchronized (orderRate) {
      if (!orderRate.tryTake(System.nanoTime())) {
        throw new HttpError(
            429, "too many orders; the limit is " + ORDERS_PER_SECOND + " a second");
      }
    }
    Body body = new Body(request, order.fields());
    LOG.info("{} orders {} {}", request.from().getHostAddress(), name, body);
    return order.action().apply(body);
  }

  private Response kick(Body body) {
    return done(cluster.players().kick(accountIn(body), body.text("reason")));
  }

  private Response ban(Body body) {
    Duration length = Duration.ofSeconds(body.count("seconds"));
    return done(cluster.players().ban(accountIn(body), body.text("reason"), length));
  }

  private Response unban(Body body) {
    return done(cluster.players().unban(accountIn(body)));
  }

  private Response announce(Body body) {
    return Response.json(200, cluster.players().announce(body.text("text")));
  }

  private Response maintenance(Body body) {
    if (body.requiring("on").flag("on")) {
      cluster.doors().close(body.text("message"), body.texts("allowed"));
      return done("The cluster is closed for maintenance");
    }
    cluster.doors().open();
    return done("The cluster is open");
  }

  private Response drain(Body body) {
    String id = body.requiring("id").text("id");
    boolean force = body.flag("force");
    return operations.start("Drain " + id, operator -> operator.drain(id, force));
  }

  private Response restart(Body body) {
    String id = body.text("id");
    boolean force = body.flag("force");
    if (body.flag("rolling") != id.isEmpty()) {
      throw new HttpError(400, "give either \"id\" or \"rolling\": true");
    }
    return operations.start(
        id.isEmpty() ? "Rolling restart" : "Restart " + id,
        operator -> new Restart(operator, id.isEmpty() ? null : id, force).run());
  }

  private Response reload() {
    return operations.start("Reload", operator -> new Reload(operator).run());
  }

  private static String accountIn(Body body) {
    return body.requiring("account").text("account");
  }

  private static Response done(String result) {
    return Response.json(200, Map.of("result", result));
  }
}
