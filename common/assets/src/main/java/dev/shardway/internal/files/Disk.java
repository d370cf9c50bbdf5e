package dev.shardway.internal.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** File operations that must be whole, atomic or durable. */
public final class Disk {
  private Disk() {}

  /** Writes a file's content to the path it is given. */
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  /** Replaces a file in one step; a failure leaves the former one. */
  public static void replace(Path file, Content content) throws IOException {
    // Not createTempFile: its owner-only mode would keep a web server from reading the result.
    Path temporary = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      content.writeTo(temporary);
      Files.move(temporary, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Replaces a file in one step that also survives a power cut. */
  public static void replaceDurably(Path file, byte[] bytes) throws IOException {
    replace(
        file,
        temporary -> {
          Files.write(temporary, bytes, CREATE_NEW);
          sync(temporary);
        });
    syncFolder(requireNonNull(file.toAbsolutePath().getParent()));
  }

  public static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.force(true);
    }
  }

  public static void syncFolder(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, READ)) {
      channel.force(true);
    } catch (IOException _) {
      // Windows cannot open a folder, and journals its entries anyway.
    }
  }

  /** Gives a file a second name, or copies it on a file system without hard links. */
  public static void linkOrCopy(Path existing, Path name) throws IOException {
    try {
      Files.createLink(name, existing);
    } catch (FileSystemException | UnsupportedOperationException _) {
      Files.copy(existing, name);
      sync(name);
    }
  }

  /** Makes a folder and its parents, and says so plainly if a file is in the way. */
  public static Path createFolders(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new NotDirectoryException(folder.toString());
    }
    return Files.createDirectories(folder);
  }

  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }

  /** A folder and all below it, parents first. */
  public static List<Path> walk(Path root, FileVisitOption... options) throws IOException {
    try (Stream<Path> paths = Files.walk(root, options)) {
      return paths.toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  public static void deleteTree(Path root) throws IOException {
    if (Files.exists(root, NOFOLLOW_LINKS)) {
      for (Path path : walk(root).reversed()) {
        Files.delete(path);
      }
    }
  }

  public static byte[] read(FileChannel channel, long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException("a file became shorter while it was being read");
      }
    }
    return bytes;
  }

  public static void write(FileChannel channel, long position, byte[] bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      channel.write(buffer, position + buffer.position());
    }
  }
}
