package dev.shardway.internal.unreal;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.unreal.BlockCompressor.Source;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes a pak. Only the names, the content and the options decide its bytes. */
public final class PakWriter {
  private static final int BUFFER = 1 << 16;

  private final FileChannel out;
  private final PakVersion version;

  private PakWriter(FileChannel out, PakVersion version) {
    this.out = out;
    this.version = version;
  }

  /** Packs files under the given names. The target is replaced only by a complete pak. */
  public static void write(Map<String, Path> files, PakOptions options, Path target)
      throws IOException {
    SafePaths.checkDistinct(files.keySet());
    List<Source> sources = new ArrayList<>();
    for (var file : new TreeMap<>(files).entrySet()) {
      sources.add(
          new Source(SafePaths.check(file.getKey()), file.getValue(), Files.size(file.getValue())));
    }
    Disk.replace(
        target,
        temporary -> {
          try (FileChannel out = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
            new PakWriter(out, options.version()).writeAll(sources, options);
          }
        });
  }

  private void writeAll(List<Source> sources, PakOptions options) throws IOException {
    SortedMap<String, EntryRecord> records = new TreeMap<>();
    long offset = 0;
    try (BlockCompressor compressor = new BlockCompressor(sources)) {
      for (Source source : sources) {
        EntryRecord record = options.compress() ? compress(source, offset, compressor) : null;
        if (record == null || record.storedSize() >= source.size()) {
          record = store(source, offset);
        }
        if (Files.size(source.file()) != source.size()) {
          throw new IOException(source.file() + " changed while it was being packed");
        }
        Output leading = new Output();
        record.write(leading, version, 0);
        Disk.write(out, offset, leading.toArray());
        offset += leading.size() + record.storedSize();
        records.put(source.name(), record);
      }
    }
    out.truncate(offset);
    Disk.write(out, offset, IndexWriter.write(records, options, offset));
  }

  private EntryRecord compress(Source source, long offset, BlockCompressor compressor)
      throws IOException {
    long start = offset + EntryRecord.length(version, true, source.blocks());
    long base = version.hasRelativeBlocks() ? offset : 0;
    long position = start;
    MessageDigest sha1 = Digests.sha1();
    List<EntryRecord.Block> blocks = new ArrayList<>();
    while (blocks.size() < source.blocks()) {
      byte[] block = compressor.next();
      sha1.update(block);
      Disk.write(out, position, block);
      blocks.add(new EntryRecord.Block(position - base, position - base + block.length));
      position += block.length;
    }
    return new EntryRecord(
        offset,
        position - start,
        source.size(),
        1,
        Digests.hex(sha1),
        blocks,
        0,
        source.blockSize());
  }

  private EntryRecord store(Source source, long offset) throws IOException {
    long start = offset + EntryRecord.length(version, false, 0);
    MessageDigest sha1 = Digests.sha1();
    try (FileChannel in = FileChannel.open(source.file())) {
      for (long done = 0; done < source.size(); done += BUFFER) {
        byte[] bytes = Disk.read(in, done, (int) Math.min(BUFFER, source.size() - done));
        sha1.update(bytes);
        Disk.write(out, start + done, bytes);
      }
    }
    return new EntryRecord(
        offset, source.size(), source.size(), 0, Digests.hex(sha1), List.of(), 0, 0);
  }
}
