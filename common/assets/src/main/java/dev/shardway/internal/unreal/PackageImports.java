package dev.shardway.internal.unreal;

import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.SafePaths;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;

/** Reads which packages a .uasset or .umap imports, and so cannot load without. */
public final class PackageImports {
  private static final int MAGIC = 0x9E2A83C1;
  private static final int COOKED = 0x80000000;
  private static final int MAX_NAMES = 1 << 22;
  private static final int MAX_PACKAGES = 1 << 16;
  private static final int MAX_HEADER_IN_PAK = 16 << 20;

  // The object versions that changed the layout.
  private static final int UE4_OLDEST = 482;
  private static final int UE4_NAME_HASHES = 504;
  private static final int UE4_LOCALIZATION_ID = 516;
  private static final int UE4_IMPORT_PACKAGE_NAME = 520;
  private static final int UE4_NEWEST = 522;
  private static final int UE5_OPTIONAL_IMPORTS = 1003;
  private static final int UE5_SOFT_OBJECT_PATHS = 1008;
  private static final int UE5_SAVED_HASH = 1016;
  private static final int UE5_NEWEST = 1017;

  private record Table(int count, int offset) {
    static Table read(Input in) throws FormatException {
      return new Table(in.i32(), in.i32());
    }
  }

  private PackageImports() {}

  public static boolean isPackage(String name) {
    return SafePaths.fold(name).endsWith(".uasset") || SafePaths.fold(name).endsWith(".umap");
  }

  public static SortedSet<String> read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FormatException("it is a folder, not a .uasset or .umap");
    }
    // Mapped, since the tables are a small part of what may be a huge file.
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      long length = Math.min(channel.size(), 1 << 30);
      return read(channel.map(FileChannel.MapMode.READ_ONLY, 0, length, arena).asByteBuffer());
    }
  }

  public static SortedSet<String> read(PakReader pak, PakEntry entry) throws IOException {
    ByteArrayOutputStream header =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, Math.min(length, MAX_HEADER_IN_PAK - size()));
          }
        };
    pak.read(entry, header);
    return read(ByteBuffer.wrap(header.toByteArray()));
  }

  static SortedSet<String> read(ByteBuffer bytes) throws FormatException {
    Input in = new Input(bytes, "the package");
    if (in.i32() != MAGIC) {
      throw new FormatException(
          "it is not a .uasset or .umap, or it comes from an IoStore container, which is not"
              + " supported");
    }
    int legacy = in.i32();
    if (legacy > -6 || legacy < -9) {
      throw unsupported("its legacy version is " + legacy);
    }
    in.skip(4); // The UE3 version.
    int ue4 = in.i32();
    int ue5 = legacy <= -8 ? in.i32() : 0;
    in.skip(4); // The licensee's version.
    if (ue4 == 0 && legacy <= -8) {
      throw unsupported("it is cooked UE5 without version numbers");
    }
    if (ue4 != 0 && (ue4 < UE4_OLDEST || ue4 > UE4_NEWEST || ue5 > UE5_NEWEST)) {
      throw unsupported("its object version is " + Math.max(ue4, ue5));
    }
    // A packaged UE4 game may leave its version out; its layout is the same from 4.12 to 4.27.
    return readTables(in, ue4 == 0 ? UE4_NEWEST : ue4, ue5);
  }

  private static SortedSet<String> readTables(Input in, int ue4, int ue5) throws FormatException {
    in.skip(ue5 >= UE5_SAVED_HASH ? 24 : 0);
    in.skip(20L * in.count(20)); // Custom versions.
    in.skip(ue5 >= UE5_SAVED_HASH ? 0 : 4); // The header's size.
    in.string(); // The package's own name.
    boolean cooked = (in.i32() & COOKED) != 0;
    Table nameTable = Table.read(in);
    in.skip(ue5 >= UE5_SOFT_OBJECT_PATHS ? 8 : 0);
    if (ue4 >= UE4_LOCALIZATION_ID && !cooked) {
      in.string();
    }
    in.skip(8 + 8); // The tables of gatherable text and of exports.
    Table imports = Table.read(in);

    int[] names = findNames(in, nameTable, ue4);
    int rowLength =
        28
            + (ue4 >= UE4_IMPORT_PACKAGE_NAME && !cooked ? 8 : 0)
            + (ue5 >= UE5_OPTIONAL_IMPORTS ? 4 : 0);
    int rows = in.seek(imports.offset()).checkCount(imports.count(), rowLength);
    SortedSet<String> packages = new TreeSet<>();
    for (long i = 0; i < rows; i++) {
      long row = imports.offset() + i * rowLength;
      boolean outermost = in.seek(row + 16).i32() == 0;
      if (outermost && name(in.seek(row + 8), names).equalsIgnoreCase("Package")) {
        packages.add(name(in.seek(row + 20), names));
      }
      if (packages.size() > MAX_PACKAGES) {
        throw in.corrupt("it imports more than the limit of " + MAX_PACKAGES + " packages");
      }
    }
    return packages;
  }

  /** The position of each name; only the few that imports use are kept as strings. */
  private static int[] findNames(Input in, Table table, int ue4) throws FormatException {
    if (in.seek(table.offset()).checkCount(table.count(), 4) > MAX_NAMES) {
      throw in.corrupt("it has more than the limit of " + MAX_NAMES + " names");
    }
    int[] positions = new int[table.count()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = in.position();
      in.string();
      in.skip(ue4 >= UE4_NAME_HASHES ? 4 : 0);
    }
    return positions;
  }

  private static String name(Input in, int[] names) throws FormatException {
    int index = in.i32();
    int number = in.i32();
    if (index < 0 || index >= names.length) {
      throw in.corrupt("an import uses name " + index + " of " + names.length);
    }
    String name = in.seek(names[index]).string();
    return number > 0 ? name + "_" + (number - 1) : name;
  }

  private static FormatException unsupported(String why) {
    return new FormatException(
        "the package is not supported: " + why + " (UE 4.10 to 5.6 and cooked UE4 are)");
  }
}
