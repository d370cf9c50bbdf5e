package dev.shardway.internal.unreal;

import dev.shardway.internal.files.Disk;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.Deflater;

/**
 * Compresses the blocks of a series of files on all cores, and hands them out in order. It works a
 * bounded way ahead, across files, so that small files keep the cores busy too.
 */
final class BlockCompressor implements Closeable {
  private static final int USUAL_BLOCK = 1 << 16;
  private static final int MAX_ENCODED_BLOCKS = 0xFFFF;
  private static final int MAX_BYTES_AHEAD = 8 << 20;

  /** A file to pack, with the size it had when packing began. */
  record Source(String name, Path file, long size) {
    int blockSize() {
      long blockSize = USUAL_BLOCK;
      while (blockSize * MAX_ENCODED_BLOCKS < size) {
        blockSize *= 2;
      }
      return (int) Math.min(blockSize, size);
    }

    int blocks() {
      return size == 0 ? 0 : (int) Math.ceilDiv(size, blockSize());
    }
  }

  private record Job(Future<byte[]> result, int length) {}

  private final ExecutorService cores =
      Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
  private final Deque<Job> ahead = new ArrayDeque<>();
  private final List<Source> sources;
  private int nextSource;
  private long nextPosition;
  private long bytesAhead;

  BlockCompressor(List<Source> sources) {
    this.sources = sources.stream().filter(source -> source.size() > 0).toList();
  }

  byte[] next() throws IOException {
    while (nextSource < sources.size() && bytesAhead < MAX_BYTES_AHEAD && ahead.size() < 1024) {
      submit(sources.get(nextSource));
    }
    Job job = ahead.remove();
    bytesAhead -= job.length();
    try {
      return job.result().get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("packing was interrupted");
    }
  }

  private void submit(Source source) {
    long position = nextPosition;
    int length = (int) Math.min(source.blockSize(), source.size() - position);
    ahead.add(new Job(cores.submit(() -> compress(source.file(), position, length)), length));
    bytesAhead += length;
    nextPosition += length;
    if (nextPosition == source.size()) {
      nextSource++;
      nextPosition = 0;
    }
  }

  private static byte[] compress(Path file, long position, int length) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        Deflater deflater = new Deflater()) {
      deflater.setInput(Disk.read(channel, position, length));
      deflater.finish();
      ByteArrayOutputStream out = new ByteArrayOutputStream(length / 2);
      byte[] buffer = new byte[16384];
      while (!deflater.finished()) {
        out.write(buffer, 0, deflater.deflate(buffer));
      }
      return out.toByteArray();
    }
  }

  @Override
  public void close() {
    cores.shutdownNow();
    cores.close();
  }
}
