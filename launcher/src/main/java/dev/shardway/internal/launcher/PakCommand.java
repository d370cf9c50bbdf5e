package dev.shardway.internal.launcher;

import static java.util.Objects.requireNonNull;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.Text;
import dev.shardway.internal.unreal.PackageImports;
import dev.shardway.internal.unreal.PakEntry;
import dev.shardway.internal.unreal.PakExtractor;
import dev.shardway.internal.unreal.PakKey;
import dev.shardway.internal.unreal.PakOptions;
import dev.shardway.internal.unreal.PakReader;
import dev.shardway.internal.unreal.PakVersion;
import dev.shardway.internal.unreal.PakWriter;
import dev.shardway.internal.unreal.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "pak", description = "Works with Unreal archives.")
final class PakCommand {
  @Spec private CommandSpec spec = CommandSpec.create();

  static final class Keys {
    @Option(
        names = "--key",
        paramLabel = "KEY",
        description =
            "The AES key of encrypted paks, in base64 or hex, or the path of a crypto.json.")
    private List<String> given = new ArrayList<>();

    List<PakKey> load() throws IOException {
      List<PakKey> keys = new ArrayList<>();
      for (String key : given) {
        keys.addAll(PakKey.load(key));
      }
      return keys;
    }
  }

  static final class Packing {
    @Option(
        names = "--pak-version",
        paramLabel = "N",
        description = "3 to 9, or 11 (the default, for UE 4.26 on). UE 4.22 needs 8a.")
    private String version = "11";

    @Option(names = "--compress", description = "Compresses with zlib.")
    private boolean compress;

    @Option(
        names = "--mount-point",
        paramLabel = "PATH",
        description =
            "Where the engine puts the files, as in ../../../MyGame/Content/. Default: ../../../")
    private String mountPoint = PakOptions.DEFAULT_MOUNT_POINT;

    PakOptions options() {
      return new PakOptions(PakVersion.forWriting(version), compress, mountPoint);
    }
  }

  @Command(name = "list", description = "Prints the paths in a pak, relative to its mount point.")
  void list(
      @Parameters(paramLabel = "FILE", description = "The pak to read.") Path file,
      @Option(
              names = {"-l", "--long"},
              description = "Adds the version, the mount point, sizes and methods.")
          boolean details,
      @Option(names = "--verify", description = "Checks every file's hash, not only the index's.")
          boolean verify,
      @Mixin Keys keys)
      throws IOException, InterruptedException {
    try (PakReader pak = open(file, keys)) {
      if (verify) {
        for (PakEntry entry : pak.entries()) {
          FileWork.parsing(
              file,
              () -> {
                pak.verify(entry);
                return entry;
              });
        }
      }
      if (details) {
        print("version " + pak.version().label() + ", mount point " + pak.mountPoint());
        print("%12s %12s %-10s %s".formatted("size", "stored", "method", "path"));
      }
      for (PakEntry entry : pak.entries()) {
        String method = entry.compression() + (entry.encrypted() ? "+aes" : "");
        print(
            details
                ? "%12s %12s %-10s %s"
                    .formatted(entry.size(), entry.storedSize(), method, entry.path())
                : entry.path());
      }
    }
  }

  @Command(name = "extract", description = "Verifies a pak's files and writes them below a folder.")
  void extract(
      @Parameters(paramLabel = "FILE", description = "The pak to read.") Path file,
      @Parameters(paramLabel = "DIR", description = "Where its files go.") Path folder,
      @Mixin Keys keys)
      throws IOException, InterruptedException {
    try (PakReader pak = open(file, keys)) {
      print(
          FileWork.parsing(
              file,
              () -> {
                PakExtractor.extract(pak, folder);
                return "Extracted " + Text.count(pak.entries().size(), "file") + " to " + folder;
              }));
    }
  }

  @Command(name = "create", description = "Packs a folder. The same input gives the same bytes.")
  void create(
      @Parameters(paramLabel = "DIR", description = "The folder to pack.") Path folder,
      @Parameters(paramLabel = "FILE", description = "The pak to write.") Path file,
      @Mixin Packing packing)
      throws IOException, InterruptedException {
    PakOptions options = packing.options();
    Path target = file.toAbsolutePath().normalize();
    if (Files.isDirectory(target)) {
      throw new IOException(file + " is a folder; give the name of the pak to write");
    }
    print(
        FileWork.explained(
            () -> {
              SortedMap<String, Path> files =
                  SourceFiles.scan(
                      folder,
                      name -> !folder.resolve(name).toAbsolutePath().normalize().equals(target));
              Disk.createFolders(requireNonNull(target.getParent()));
              PakWriter.write(files, options, target);
              return "Packed " + Text.count(files.size(), "file") + " into " + file;
            }));
  }

  @Command(
      name = "deps",
      description = "Prints the /Game/ packages that a .uasset or .umap imports.")
  void deps(
      @Parameters(paramLabel = "FILE", description = "A .uasset or .umap.") Path file,
      @Option(names = "--all", description = "Also prints native, engine and plugin packages.")
          boolean all)
      throws IOException, InterruptedException {
    FileWork.parsing(file, () -> PackageImports.read(file)).stream()
        .filter(name -> all || name.startsWith("/Game/"))
        .forEach(this::print);
  }

  private static PakReader open(Path file, Keys keys) throws IOException, InterruptedException {
    List<PakKey> loaded = FileWork.explained(keys::load);
    return FileWork.parsing(file, () -> PakReader.open(file, loaded));
  }

  private void print(String line) {
    spec.commandLine().getOut().println(Text.printable(line));
  }
}
