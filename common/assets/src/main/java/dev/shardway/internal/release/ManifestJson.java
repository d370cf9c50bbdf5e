package dev.shardway.internal.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Json;
import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.files.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads and writes Version.txt. Unknown fields are ignored, so adding one needs no new format. */
public final class ManifestJson {
  public static final int MAX_BYTES = 32 << 20;
  public static final int MAX_FILES = 100_000;
  public static final long MAX_FILE_SIZE = 128L << 30;

  /** The largest whole number that every JSON reader holds exactly. */
  public static final long MAX_RELEASE = (1L << 53) - 1;

  private static final String FORMAT_FIELD = "ShardwayFormat";
  private static final int FORMAT = 1;
  private static final Pattern SHA256 = Pattern.compile("[0-9a-f]{64}");

  private ManifestJson() {}

  public static ObjectNode write(Manifest manifest) {
    ObjectNode root = Json.object();
    root.putObject("FileVersion").put("MD5", manifest.version());
    root.put(FORMAT_FIELD, FORMAT).put("Release", manifest.release());
    if (manifest.restores() != 0) {
      root.put("Restores", manifest.restores());
    }
    writeFiles(manifest.files(), root);
    return root;
  }

  public static void writeFiles(List<ReleaseFile> files, ObjectNode root) {
    ArrayNode paks = root.putArray("Files");
    ArrayNode others = root.putArray("OtherFiles");
    for (ReleaseFile file : files) {
      ObjectNode node = (file.pak() ? paks : others).addObject();
      node.put(file.pak() ? "FileName" : "Path", file.name())
          .put("MD5", file.md5())
          .put("Size", file.size())
          .put("SHA256", file.sha256());
      if (!file.chunks().isEmpty()) {
        node.put("Chunks", file.chunks());
      }
      file.dependencies().forEach(node.putArray("Dependencies")::add);
    }
  }

  public static Manifest read(ObjectNode root) throws FormatException {
    JsonNode format = Json.field(root, FORMAT_FIELD);
    if (!format.isMissingNode() && !(format.isInt() && format.intValue() == FORMAT)) {
      throw new FormatException(
          "its format is "
              + Text.quote(format.toString())
              + ", and this build reads format "
              + FORMAT);
    }
    String version = label(Json.field(Json.field(root, "FileVersion"), "MD5"));
    if (version.isEmpty()) {
      throw new FormatException("it has no FileVersion.MD5");
    }
    if (format.isMissingNode()) {
      return new Manifest(0, 0, version, readLegacyFiles(root));
    }
    long restores = root.has("Restores") ? number(root, "Restores", 1, MAX_RELEASE) : 0;
    List<ReleaseFile> files = readFiles(root);
    for (ReleaseFile file : files) {
      if (file.size() > ChunkList.MAX_CHUNK && file.chunks().isEmpty()) {
        throw new FormatException(
            Text.quote(file.name()) + " is larger than one chunk, but has no Chunks");
      }
    }
    return new Manifest(number(root, "Release", 1, MAX_RELEASE), restores, version, files);
  }

  public static List<ReleaseFile> readFiles(ObjectNode root) throws FormatException {
    List<ReleaseFile> files = new ArrayList<>();
    for (JsonNode node : list(root, "Files")) {
      files.add(readFile(node, true));
    }
    for (JsonNode node : list(root, "OtherFiles")) {
      files.add(readFile(node, false));
    }
    checkNames(files);
    return files;
  }

  private static ReleaseFile readFile(JsonNode node, boolean pak) throws FormatException {
    String name = name(node, pak ? "FileName" : "Path");
    try {
      List<String> dependencies =
          list(node, "Dependencies").valueStream().map(JsonNode::asText).toList();
      String chunks = node.has("Chunks") ? sha256(node, "Chunks") : "";
      return new ReleaseFile(
          name,
          pak,
          label(node.path("MD5")),
          number(node, "Size", 0, MAX_FILE_SIZE),
          sha256(node, "SHA256"),
          chunks,
          dependencies);
    } catch (FormatException e) {
      throw new FormatException(Text.quote(name) + ": " + e.getMessage(), e);
    }
  }

  private static List<ReleaseFile> readLegacyFiles(ObjectNode root) throws FormatException {
    // Tools that name paks after assets list a name twice when two assets share it.
    Map<String, ReleaseFile> files = new LinkedHashMap<>();
    for (JsonNode node : list(root, "Files")) {
      String name = name(node, "FileName");
      files.put(
          name, new ReleaseFile(name, true, label(Json.field(node, "MD5")), -1, "", "", List.of()));
    }
    List<ReleaseFile> distinct = List.copyOf(files.values());
    checkNames(distinct);
    return distinct;
  }

  private static void checkNames(List<ReleaseFile> files) throws FormatException {
    SafePaths.checkDistinct(files.stream().map(ReleaseFile::path).toList());
    Set<String> names = new HashSet<>();
    for (ReleaseFile file : files) {
      SafePaths.check(file.path());
      if (!names.add(file.name())) {
        throw new FormatException(
            "a pak and another file are both named " + Text.quote(file.name()));
      }
    }
    for (ReleaseFile file : files) {
      for (String dependency : file.dependencies()) {
        if (!names.contains(dependency)) {
          throw new FormatException(
              Text.quote(file.name())
                  + " depends on "
                  + Text.quote(dependency)
                  + ", which is not in the release");
        }
      }
    }
  }

  private static JsonNode list(JsonNode parent, String field) throws FormatException {
    JsonNode node = Json.field(parent, field);
    if (!node.isArray() || node.size() > MAX_FILES) {
      throw new FormatException(field + " must be a list of at most " + MAX_FILES + " entries");
    }
    return node;
  }

  private static String name(JsonNode parent, String field) throws FormatException {
    String name = label(Json.field(parent, field));
    if (name.isEmpty()) {
      throw new FormatException("an entry has no " + field);
    }
    return SafePaths.check(name);
  }

  private static String label(JsonNode node) {
    return node.isTextual() || node.isNumber() ? node.asText() : "";
  }

  private static long number(JsonNode parent, String field, long least, long most)
      throws FormatException {
    JsonNode node = parent.path(field);
    if (!node.isIntegralNumber()
        || !node.canConvertToLong()
        || node.longValue() < least
        || node.longValue() > most) {
      throw new FormatException(field + " must be a whole number from " + least + " to " + most);
    }
    return node.longValue();
  }

  private static String sha256(JsonNode parent, String field) throws FormatException {
    String hash = parent.path(field).asText();
    if (!SHA256.matcher(hash).matches()) {
      throw new FormatException(field + " must be 64 lower-case hex digits");
    }
    return hash;
  }
}
