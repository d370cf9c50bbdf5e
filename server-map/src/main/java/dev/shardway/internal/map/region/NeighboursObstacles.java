package dev.shardway.internal.map.region;

import static dev.shardway.internal.map.handover.Points.pointsOf;

import dev.shardway.game.Point;
import dev.shardway.internal.map.space.Rerouting;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.nav.Box;
import dev.shardway.internal.proto.PackedObstacle;
import dev.shardway.internal.proto.PackedObstacles;
import dev.shardway.internal.proto.PackedRegion;
import dev.shardway.internal.records.Region;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The obstacles of the regions around, as far as this one's entities can meet them. They outlast
 * their region, so that its death opens no door.
 */
final class NeighboursObstacles {
  private final Space space;
  private final Point centre;
  private final float reach;
  private final Map<Region, Map<PackedObstacle, Box>> byRegion = new HashMap<>(0);

  NeighboursObstacles(Neighbourhood around, Space space) {
    this.space = space;
    float size = around.grid.size();
    centre = new Point((around.region.x() + 0.5f) * size, 0, (around.region.z() + 0.5f) * size);
    reach = (float) Math.sqrt(2) * (size / 2 + around.grid.sight());
  }

  void replace(Region owner, PackedObstacles all, long now) {
    Map<PackedObstacle, Box> gone = new HashMap<>(byRegion.getOrDefault(owner, Map.of()));
    Map<PackedObstacle, Box> kept = new HashMap<>();
    for (PackedObstacle packed : all.getObstaclesList()) {
      Box box = gone.remove(packed);
      if (box == null) {
        List<Point> corners = pointsOf(packed.getCornersList());
        box = new Box(corners.getFirst(), corners.getLast());
        if (box.distanceTo(centre) > reach) {
          continue;
        }
        space.pathfinder().block(box);
        Rerouting.around(box, space, now);
      }
      kept.put(packed, box);
    }
    byRegion.put(owner, kept);
    for (Box box : gone.values()) {
      space.pathfinder().unblock(box);
      Rerouting.through(box, space, now);
    }
  }

  void handOnTo(Neighbour successor) {
    byRegion.forEach(
        (owner, boxes) ->
            successor
                .news()
                .addKeptBuilder()
                .setOwner(PackedRegion.newBuilder().setX(owner.x()).setZ(owner.z()))
                .setObstacles(PackedObstacles.newBuilder().addAllObstacles(boxes.keySet())));
  }
}
