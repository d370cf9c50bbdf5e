package dev.shardway.internal.map;

import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Scenes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the scenes of one process share. For any thread.
 *
 * @param terrains in the order of the cluster's maps
 * @param census the units that hold a character
 */
record MapProcess(
    Node node, List<Terrain> terrains, UnitRules rules, Scenes scenes, Set<Unit> census) {
  MapProcess(Node node, List<Terrain> terrains, UnitRules rules) {
    this(node, terrains, rules, new Scenes(node), ConcurrentHashMap.newKeySet());
  }
}
