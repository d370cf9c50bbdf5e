package dev.shardway.internal.update;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.release.ChunkList;
import dev.shardway.internal.release.ChunkList.Chunk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A file being filled by several threads. Only bytes that match their hash are written to it. */
final class PartialFile {
  private final FileChannel out;
  private final List<Chunk> chunks;
  private final Meter meter;
  private final Set<Long> doneOffsets = ConcurrentHashMap.newKeySet();

  PartialFile(FileChannel out, ChunkList list, Meter meter) {
    this.out = out;
    this.chunks = list.chunks();
    this.meter = meter;
  }

  boolean lacks(Chunk chunk) {
    return !doneOffsets.contains(chunk.offset());
  }

  long chunksDone() {
    return doneOffsets.size();
  }

  List<Chunk> missing() {
    return chunks.stream().filter(this::lacks).toList();
  }

  /** The missing chunks, in runs of neighbours that are at most so many bytes long. */
  List<List<Chunk>> missingRuns(int longest) {
    List<List<Chunk>> runs = new ArrayList<>();
    for (Chunk chunk : missing()) {
      if (runs.isEmpty()
          || runs.getLast().getLast().end() != chunk.offset()
          || chunk.end() - runs.getLast().getFirst().offset() > longest) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(chunk);
    }
    return runs;
  }

  void keepWhatIsThere() throws IOException {
    long size = out.size();
    for (Chunk chunk : chunks) {
      if (chunk.end() <= size && chunk.matches(Disk.read(out, chunk.offset(), chunk.length()))) {
        markDone(chunk);
      }
    }
  }

  /** Takes what it can from a file that is believed to have the given chunks. */
  void copyFrom(Path file, ChunkList believed) throws IOException {
    Map<String, Chunk> available = new HashMap<>();
    believed.chunks().forEach(chunk -> available.put(chunk.sha256(), chunk));
    try (FileChannel in = FileChannel.open(file)) {
      long size = in.size();
      for (Chunk chunk : missing()) {
        Chunk source = available.get(chunk.sha256());
        if (source != null && source.end() <= size) {
          offer(chunk, Disk.read(in, source.offset(), source.length()));
        }
      }
    }
  }

  /** Writes the bytes if they are the chunk's. */
  boolean offer(Chunk chunk, byte[] bytes) throws IOException {
    if (!chunk.matches(bytes)) {
      return false;
    }
    Disk.write(out, chunk.offset(), bytes);
    markDone(chunk);
    return true;
  }

  private void markDone(Chunk chunk) {
    if (doneOffsets.add(chunk.offset())) {
      meter.advance(chunk.length(), 0);
    }
  }
}
