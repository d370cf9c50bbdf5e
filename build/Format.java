import com.google.googlejavaformat.java.Formatter;
import com.google.googlejavaformat.java.FormatterException;
import com.google.googlejavaformat.java.ImportOrderer;
import com.google.googlejavaformat.java.JavaFormatterOptions.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs google-java-format over a tree, on the build's JDK: {@code Format check|write ROOT}. */
final class Format {
  private Format() {}

  public static void main(String[] args) throws IOException {
    boolean write = args[0].equals("write");
    Path root = Path.of(args[1]);
    List<Path> wrong;
    try (Stream<Path> files = Files.walk(root)) {
      List<Path> sources = files.filter(file -> isSource(root.relativize(file))).toList();
      wrong = sources.parallelStream().filter(file -> !isFormatted(file, write)).toList();
    }
    if (!wrong.isEmpty()) {
      wrong.forEach(file -> System.err.println("Not formatted: " + root.relativize(file)));
      System.err.println("Run: mvn -N validate -Dformat=write");
      System.exit(1);
    }
  }

  private static boolean isSource(Path file) {
    for (Path part : file) {
      if (part.toString().equals("target")) {
        return false;
      }
    }
    return file.toString().endsWith(".java");
  }

  private static boolean isFormatted(Path file, boolean write) {
    try {
      String source = Files.readString(file);
      String ordered = ImportOrderer.reorderImports(source, Style.GOOGLE);
      String formatted = new Formatter().formatSourceAndFixImports(ordered);
      if (write && !formatted.equals(source)) {
        Files.writeString(file, formatted);
      }
      return write || formatted.equals(source);
    } catch (IOException | FormatterException e) {
      System.err.println(file + ": " + e.getMessage());
      return false;
    }
  }
}
