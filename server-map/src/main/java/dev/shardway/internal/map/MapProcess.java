package dev.shardway.internal.map;

import dev.shardway.internal.design.Design;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Scenes;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * What the scenes of one process share. For any thread.
 *
 * @param terrains by map id
 * @param census the units that hold a character
 * @param clockOffset from an event loop's time to the clock that clients are told, in milliseconds
 */
record MapProcess(
    Node node,
    Design design,
    Map<Integer, Terrain> terrains,
    UnitRules rules,
    Scenes scenes,
    Set<Unit> census,
    long clockOffset) {
  MapProcess(Node node, Design design, Map<Integer, Terrain> terrains, UnitRules rules) {
    this(
        node,
        design,
        terrains,
        rules,
        new Scenes(node, design),
        ConcurrentHashMap.newKeySet(),
        System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(node.loops().getFirst().now()));
  }

  long clock(long now) {
    return clockOffset + TimeUnit.NANOSECONDS.toMillis(now);
  }
}
