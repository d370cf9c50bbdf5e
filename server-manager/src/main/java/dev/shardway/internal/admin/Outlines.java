package dev.shardway.internal.admin;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.http.HttpError;
import dev.shardway.internal.http.Request;
import dev.shardway.internal.http.Response;
import dev.shardway.internal.http.Route;
import dev.shardway.internal.proto.Map_GetOutline;
import dev.shardway.internal.proto.Map_Outline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves {@code /maps/ID}, a map's navmesh for drawing. Anyone may ask, so a Map is asked once in
 * its life for each map, and about one map at a time.
 */
final class Outlines implements Route {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final int MAX_WAITING = 256;
  private static final Pattern PATH = Pattern.compile("/maps/(-?[0-9]{1,10})");

  /** Each polygon is x, y and z of its corners in turn, to the centimetre. */
  record Outline(int id, String name, List<List<Double>> polygons) {}

  private record Kept(int incarnation, Response response) {}

  private final Cluster cluster;
  private final Semaphore places = new Semaphore(MAX_WAITING);
  private final Map<Integer, Kept> kept = new ConcurrentHashMap<>();

  Outlines(Cluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public Response answer(Request request) {
    request.require("GET");
    Matcher path = PATH.matcher(request.path());
    long id = path.matches() ? Long.parseLong(path.group(1)) : Long.MAX_VALUE;
    if (id != (int) id) {
      throw HttpError.notFound();
    }
    // During an upgrade the newest has the mesh that is here to stay.
    int newest =
        cluster.membership().members(Role.MAP).stream()
            .mapToInt(Member::incarnation)
            .max()
            .orElseThrow(() -> new HttpError(503, "no Map is running"));
    return find((int) id, newest).orElseGet(() -> fetchInTurn((int) id, newest));
  }

  private Optional<Response> find(int map, int incarnation) {
    return Optional.ofNullable(kept.get(map))
        .filter(known -> known.incarnation() == incarnation)
        .map(Kept::response);
  }

  private Response fetchInTurn(int map, int incarnation) {
    if (!places.tryAcquire()) {
      throw new HttpError(503, "too many requests wait for a Map");
    }
    try {
      return fetch(map, incarnation);
    } finally {
      places.release();
    }
  }

  private synchronized Response fetch(int map, int incarnation) {
    Optional<Response> meanwhile = find(map, incarnation);
    if (meanwhile.isPresent()) {
      return meanwhile.get();
    }
    Map_GetOutline request = Map_GetOutline.newBuilder().setMap(map).build();
    Map_Outline outline =
        Cluster.replyOf(
            cluster
                .link()
                .errands()
                .call(InstanceId.service(incarnation, 0), request, Map_Outline.class, PATIENCE),
            "the Map has stopped");
    List<List<Double>> polygons =
        outline.getPolygonsList().stream()
            .map(
                polygon ->
                    polygon.getCornersList().stream()
                        .map(axis -> Math.round(axis * 100.0) / 100.0)
                        .toList())
            .toList();
    Response response = Response.json(200, new Outline(map, outline.getName(), polygons));
    kept.put(map, new Kept(incarnation, response));
    return response;
  }
}
