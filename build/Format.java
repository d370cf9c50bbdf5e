import com.google.googlejavaformat.java.Formatter;
import com.google.googlejavaformat.java.FormatterException;
import com.google.googlejavaformat.java.ImportOrderer;
import com.google.googlejavaformat.java.JavaFormatterOptions.Style;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs google-java-format over a tree, on the build's JDK: {@code Format check|write ROOT}. */
final class Format {
  private Format() {}

  public static void main(String[] args) throws IOException {
    boolean write = args[0].equals("write");
    Path root = Path.of(args[1]);
    List<Path> wrong =
        sources(root).parallelStream().filter(file -> !isFormatted(file, write)).toList();
    if (!wrong.isEmpty()) {
      wrong.forEach(file -> System.err.println("Not formatted: " + root.relativize(file)));
      System.err.println("Run: mvn -N validate -Dformat=write");
      System.exit(1);
    }
  }

  private static List<Path> sources(Path root) throws IOException {
    // The shardway script fills these, and a running cluster changes them during the walk.
    Set<Path> ofTheScript = Set.of(root.resolve(".builds"), root.resolve("data"));
    List<Path> sources = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return ofTheScript.contains(folder) || root.relativize(folder).endsWith("target")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.toString().endsWith(".java")) {
              sources.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return sources;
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
