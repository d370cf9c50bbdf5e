package dev.shardway.internal.nav;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a mesh from a built-in map or a file, by reading or baking it. It blocks. */
final class MeshLoader {
  private static final String BUILTIN = "builtin:";
  private static final int MAX_FILE_MIB = 128;

  private MeshLoader() {}

  static NavMesh load(
      String source, LevelOptions options, @Nullable Path cacheFolder, Consumer<String> warnings) {
    BakeCache cache = new BakeCache(cacheFolder);
    try {
      if (!source.startsWith(BUILTIN)) {
        Consumer<String> named = warning -> warnings.accept("the map " + source + ": " + warning);
        return file(Path.of(source), options, cache, named);
      }
      if (!options.equals(LevelOptions.DEFAULT)) {
        throw new NavException("a built-in map takes no scale, axes or settings for a bake");
      }
      return new NavMesh(builtin(source.substring(BUILTIN.length()), cache));
    } catch (NavException | IOException | InvalidPathException e) {
      String cause =
          switch (e) {
            case NoSuchFileException _ -> "no such file";
            case AccessDeniedException _ -> "permission denied";
            default -> e.getMessage();
          };
      throw new NavException("cannot load the map " + source + ": " + cause, e);
    }
  }

  private static List<Polygon> builtin(String name, BakeCache cache) {
    DemoMap map = DemoMap.named(name);
    List<Triangle> level = map.level();
    // The mainland alone leaves out roofs and the insides of buildings.
    return cache.get(
        BakeCache.bytesOf(level, map.settings().toString().getBytes(UTF_8)),
        () -> new Graph(Baker.bake(level, map.settings())).mainland());
  }

  private static NavMesh file(
      Path file, LevelOptions options, BakeCache cache, Consumer<String> warnings)
      throws IOException {
    byte[] content = read(file);
    OtherFormats.refuseIfKnown(content);
    boolean isDetour = DetourSet.matches(content);
    boolean isObj = !isDetour && !AstarGraph.matches(content);
    if (options.asksForABake() && (options.baked() || !isObj)) {
      throw new NavException("it is baked already, so it takes no radius, height, step or cell");
    }
    if (options.disabledFlags() != null && !isDetour) {
      throw new NavException("only a Detour mesh set has flags that disable a polygon");
    }
    if (!isObj) {
      if (options.up() != LevelOptions.Axis.Y) {
        throw new NavException("its format always has Y up");
      }
      return isDetour
          ? detour(content, options, warnings)
          : new NavMesh(AstarGraph.read(file, options));
    }
    List<Triangle> level = ObjReader.read(content, options);
    LevelWarnings.check(level, options, warnings);
    if (options.baked()) {
      return new NavMesh(FinishedMesh.polygons(level));
    }
    Baker.Settings settings = options.bakeSettings();
    return new NavMesh(
        new Graph(
            cache.get(
                BakeCache.bytesOf(level, settings.toString().getBytes(UTF_8)),
                () -> Baker.bake(level, settings)),
            settings.sameFloor()));
  }

  private static NavMesh detour(byte[] content, LevelOptions options, Consumer<String> warnings) {
    DetourSet.Contents set = DetourSet.read(content, options, warnings);
    List<OffMeshLink> stray = new ArrayList<>();
    NavMesh mesh = new NavMesh(set.ground()).withLinks(set.links(), stray::add);
    if (!stray.isEmpty()) {
      warnings.accept(
          "%d of its off-mesh links are left out, since an end is not on walkable ground; the first starts at %s"
              .formatted(stray.size(), stray.getFirst().from()));
    }
    return mesh;
  }

  private static byte[] read(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new NavException("it is not a file");
    }
    if (attributes.size() > MAX_FILE_MIB << 20) {
      throw new NavException("it is larger than " + MAX_FILE_MIB + " MiB");
    }
    byte[] content = Files.readAllBytes(file);
    if (content.length == 0) {
      throw new NavException("it is empty");
    }
    return content;
  }
}
