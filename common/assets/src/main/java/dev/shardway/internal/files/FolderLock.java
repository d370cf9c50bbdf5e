package dev.shardway.internal.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps other threads and processes out of a folder, until it is closed or the process dies. */
public final class FolderLock implements Closeable {
  // On POSIX, closing any channel to a file drops the process's lock on it, so a second thread
  // must be turned away before it opens one.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private @Nullable FileChannel channel;

  private FolderLock(Path file) {
    this.file = file;
  }

  /** Locks the folder, or fails at once and says that another {@code activity} is running. */
  public static FolderLock take(Path folder, String activity) throws IOException {
    FolderLock lock = new FolderLock(folder.toRealPath().resolve(".lock"));
    String busy = "another " + activity + " is running in " + folder;
    if (!HELD.add(lock.file)) {
      throw new IOException(busy);
    }
    try {
      FileChannel channel = FileChannel.open(lock.file, CREATE, WRITE);
      lock.channel = channel;
      if (channel.tryLock() == null) {
        throw new IOException(busy);
      }
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(file);
    }
  }
}
