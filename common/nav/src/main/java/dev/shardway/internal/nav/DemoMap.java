package dev.shardway.internal.nav;

import dev.shardway.internal.nav.Baker.Settings;
import java.util.List;
import java.util.Random;

/** The maps that ship with the server. Each has open ground around (-10, 0, -10). North is +z. */
record DemoMap(List<Triangle> level, Settings settings) {
  static DemoMap named(String name) {
    return switch (name) {
      case "town" -> new DemoMap(town(), new Settings(0.5f, 0.5f));
      case "dungeon" -> new DemoMap(dungeon(), new Settings(0.5f, 0.5f));
      case "field" -> new DemoMap(field(), new Settings(2, 0.5f));
      default -> throw new NavException("the built-in maps are town, dungeon and field");
    };
  }

  private static List<Triangle> town() {
    Sketch town = new Sketch();
    town.floor(-50, -50, 50, 50, 0);
    town.round(14, 12, 3.5f, 12); // The fountain, with market stalls to its north.
    for (int x = 4; x <= 22; x += 6) {
      town.block(x, 21, x + 3, 23, 0);
    }
    for (int x = -44; x <= 20; x += 16) { // The north and south streets.
      town.block(x, 36, x + 10, 43, 0);
      town.block(x, -44, x + 10, -37, 0);
    }
    for (int z = -28; z <= 0; z += 14) { // The west street.
      town.block(-44, z, -37, z + 9, 0);
    }
    town.block(-40, 20, -16, 26, 0); // The church: nave and transept.
    town.block(-26, 15, -20, 31, 0);
    town.block(30, 4, 44, 11, 0); // The inn, around its yard.
    town.block(37, 11, 44, 20, 0);
    town.block(30, 20, 44, 27, 0);
    town.round(41, 40, 4, 8); // Two watchtowers.
    town.round(41, -41, 4, 8);
    town.block(16, -29, 42, -28, 0); // The walled orchard, with gates to the west and north.
    town.block(41, -28, 42, -5, 0);
    town.block(16, -28, 17, -20, 0);
    town.block(16, -14, 17, -5, 0);
    town.block(17, -6, 26, -5, 0);
    town.block(32, -6, 41, -5, 0);
    for (int x = 23; x <= 35; x += 6) {
      town.round(x, -22, 1, 6);
      town.round(x, -12, 1, 6);
    }
    return town.triangles();
  }

  private static List<Triangle> dungeon() {
    Sketch dungeon = new Sketch();
    dungeon.floor(-20, -20, 0, 0, 0); // The entrance hall.
    dungeon.floor(0, -13, 12, -7, 0); // East to the great hall, its pillars and its cells.
    dungeon.floor(12, -24, 44, 16, 0);
    for (int z = -18; z <= 10; z += 9) {
      dungeon.block(18, z, 20, z + 2, 0);
      dungeon.block(36, z, 38, z + 2, 0);
      dungeon.floor(44, z - 1, 48, z + 3, 0);
      dungeon.floor(48, z - 2, 55, z + 4, 0);
    }
    dungeon.rampAlongZ(-13, 0, -7, 16, 0, 4); // North, up to the gallery.
    dungeon.floor(-20, 16, 0, 32, 4);
    dungeon.floor(0, 22, 31, 28, 4);
    dungeon.floor(25, -30, 31, 22, 4); // The bridge over the great hall, to the throne room.
    dungeon.floor(16, -48, 40, -30, 4);
    dungeon.block(26, -45, 30, -42, 4);
    dungeon.rampAlongX(0, -41, 16, -35, 0, 4); // Down to the guardroom, and back to the entrance.
    dungeon.floor(-18, -46, 0, -30, 0);
    dungeon.floor(-13, -30, -7, -20, 0);
    dungeon.rampAlongX(-32, -13, -20, -7, -3, 0); // West, down to the crypt and its tombs.
    dungeon.floor(-50, -26, -32, 6, -3);
    for (int z = -21; z <= 0; z += 7) {
      dungeon.block(-45, z, -40, z + 2, -3);
    }
    return dungeon.triangles();
  }

  /** At most one landmark stands on each 50 m plot, clear of its edges, so none closes a way. */
  private static List<Triangle> field() {
    Sketch field = new Sketch();
    field.floor(-500, -500, 500, 500, 0);
    Random random = new Random(7); // Its sequence is specified, so every host has the same field.
    for (int plotX = -475; plotX < 500; plotX += 50) {
      for (int plotZ = -475; plotZ < 500; plotZ += 50) {
        if (Math.abs(plotX) < 50 || Math.abs(plotZ) < 50) {
          continue; // Two broad roads cross at the spawn point.
        }
        int x = plotX + random.nextInt(13) - 6;
        int z = plotZ + random.nextInt(13) - 6;
        switch (random.nextInt(10)) {
          case 0 -> field.round(x, z, 15, 12); // A pond.
          case 1, 2 -> field.round(x, z, 3 + random.nextInt(5), 5); // A boulder.
          case 3 -> { // A grove.
            field.round(x - 9, z - 6, 3, 6);
            field.round(x + 10, z - 3, 3, 6);
            field.round(x - 1, z + 11, 3, 6);
          }
          case 4 -> { // A farm: house and barn.
            field.block(x - 14, z - 12, x - 6, z + 4, 0);
            field.block(x + 4, z + 6, x + 14, z + 12, 0);
          }
          case 5 -> { // A ruined wall's corner.
            field.block(x - 12, z - 12, x + 14, z - 11, 0);
            field.block(x - 12, z - 11, x - 11, z + 10, 0);
          }
          default -> {}
        }
      }
    }
    return field.triangles();
  }
}
