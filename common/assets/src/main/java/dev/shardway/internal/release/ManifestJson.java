package dev.shardway.internal.release;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Json;
import dev.shardway.internal.files.Json.Omissible;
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
  private static final int MAX_FILES = 100_000;
  public static final long MAX_FILE_SIZE = 128L << 30;

  /** The largest whole number that every JSON reader holds exactly. */
  private static final long MAX_RELEASE = (1L << 53) - 1;

  private static final String FORMAT_FIELD = "ShardwayFormat";
  private static final int FORMAT = 1;
  private static final Pattern SHA256 = Pattern.compile("[0-9a-f]{64}");

  /** One of Files, which has a FileName, or of OtherFiles, which has a Path. */
  public record Entry(
      @JsonProperty("FileName") @Omissible String fileName,
      @JsonProperty("Path") @Omissible String path,
      @JsonProperty("MD5") @JsonSetter(nulls = Nulls.AS_EMPTY) String md5,
      @JsonProperty("Size") long size,
      @JsonProperty("SHA256") String sha256,
      @JsonProperty("Chunks") @Omissible String chunks,
      @JsonProperty("Dependencies") List<String> dependencies) {}

  /** All that an older tool's version and files are sure to have. */
  private record Label(
      @JsonProperty("FileName") @Omissible String fileName,
      @JsonProperty("MD5") @Omissible String md5) {}

  private record Legacy(
      @JsonProperty("FileVersion") Label version, @JsonProperty("Files") List<Label> files) {}

  private record Current(
      @JsonProperty("FileVersion") Label version,
      @JsonProperty(FORMAT_FIELD) int format,
      @JsonProperty("Release") long release,
      @JsonProperty("Restores") @Omissible long restores,
      @JsonProperty("Files") List<Entry> paks,
      @JsonProperty("OtherFiles") List<Entry> others) {}

  private ManifestJson() {}

  public static ObjectNode write(Manifest manifest) {
    return Json.tree(
        new Current(
            new Label("", manifest.version()),
            FORMAT,
            manifest.release(),
            manifest.restores(),
            entries(manifest.files(), true),
            entries(manifest.files(), false)));
  }

  /** The paks, or the other files. */
  public static List<Entry> entries(List<ReleaseFile> files, boolean paks) {
    return files.stream()
        .filter(file -> file.pak() == paks)
        .map(
            file ->
                new Entry(
                    paks ? file.name() : "",
                    paks ? "" : file.name(),
                    file.md5(),
                    file.size(),
                    file.sha256(),
                    file.chunks(),
                    file.dependencies()))
        .toList();
  }

  public static boolean isOurs(ObjectNode root) {
    return root.has(FORMAT_FIELD);
  }

  public static Manifest read(ObjectNode root) throws FormatException {
    if (!isOurs(root)) {
      return read(Json.bind(root, Legacy.class));
    }
    JsonNode format = root.path(FORMAT_FIELD);
    if (!format.isInt() || format.intValue() != FORMAT) {
      throw new FormatException(
          "its format is %s, and this build reads format %s"
              .formatted(Text.quote(format.toString()), FORMAT));
    }
    Current json = Json.bind(root, Current.class);
    List<ReleaseFile> files = files(json.paks(), json.others());
    for (ReleaseFile file : files) {
      if (file.size() > ChunkList.MAX_CHUNK && file.chunks().isEmpty()) {
        throw new FormatException(
            Text.quote(file.name()) + " is larger than one chunk, but has no Chunks");
      }
    }
    return new Manifest(
        number("Release", json.release(), 1, MAX_RELEASE),
        number("Restores", json.restores(), 0, MAX_RELEASE),
        present("FileVersion.MD5", json.version().md5()),
        files);
  }

  private static Manifest read(Legacy json) throws FormatException {
    // Tools that name paks after assets list a name twice when two assets share it.
    Map<String, ReleaseFile> files = new LinkedHashMap<>();
    for (Label file : counted("Files", json.files())) {
      String name = SafePaths.check(present("an entry's FileName", file.fileName()));
      files.put(name, new ReleaseFile(name, true, file.md5(), -1, "", "", List.of()));
    }
    List<ReleaseFile> distinct = List.copyOf(files.values());
    checkNames(distinct);
    return new Manifest(0, 0, present("FileVersion.MD5", json.version().md5()), distinct);
  }

  public static List<ReleaseFile> files(List<Entry> paks, List<Entry> others)
      throws FormatException {
    List<ReleaseFile> files = new ArrayList<>();
    for (Entry entry : counted("Files", paks)) {
      files.add(file(present("an entry's FileName", entry.fileName()), true, entry));
    }
    for (Entry entry : counted("OtherFiles", others)) {
      files.add(file(present("an entry's Path", entry.path()), false, entry));
    }
    checkNames(files);
    return files;
  }

  private static ReleaseFile file(String name, boolean pak, Entry entry) throws FormatException {
    String of = Text.quote(SafePaths.check(name)) + ": ";
    return new ReleaseFile(
        name,
        pak,
        entry.md5(),
        number(of + "Size", entry.size(), 0, MAX_FILE_SIZE),
        sha256(of + "SHA256", entry.sha256()),
        entry.chunks().isEmpty() ? "" : sha256(of + "Chunks", entry.chunks()),
        entry.dependencies());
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

  private static <T> List<T> counted(String field, List<T> list) throws FormatException {
    if (list.size() > MAX_FILES) {
      throw new FormatException(field + " must be a list of at most " + MAX_FILES + " entries");
    }
    return list;
  }

  private static String present(String field, String text) throws FormatException {
    if (text.isEmpty()) {
      throw new FormatException(field + " is missing");
    }
    return text;
  }

  private static long number(String field, long value, long least, long most)
      throws FormatException {
    if (value < least || value > most) {
      throw new FormatException(field + " must be a whole number from " + least + " to " + most);
    }
    return value;
  }

  private static String sha256(String field, String hash) throws FormatException {
    if (!SHA256.matcher(hash).matches()) {
      throw new FormatException(field + " must be 64 lower-case hex digits");
    }
    return hash;
  }
}
