package dev.shardway.internal.unreal;

import dev.shardway.internal.files.FormatException;
import java.util.ArrayList;
import java.util.List;

/** The record that precedes each stored file, and that the index repeats up to version 9. */
record EntryRecord(
    long offset,
    long storedSize,
    long size,
    int method,
    String sha1,
    List<Block> blocks,
    int flags,
    int blockSize) {
  static final int ENCRYPTED = 1;
  static final int DELETED = 2;
  static final int MAX_BLOCKS = 1 << 20;

  /** The compressed bytes of one block, without the padding that encryption adds. */
  record Block(long start, long end) {}

  static int length(PakVersion version, boolean compressed, int blocks) {
    return (version == PakVersion.V8A ? 50 : 53) + (compressed ? 4 + 16 * blocks : 0);
  }

  static EntryRecord read(Input in, PakVersion version) throws FormatException {
    long offset = in.size();
    long storedSize = in.size();
    long size = in.size();
    int method = version == PakVersion.V8A ? in.u8() : in.i32();
    String sha1 = in.hash();
    List<Block> blocks = new ArrayList<>();
    for (int left = method == 0 ? 0 : in.count(16); left > 0; left--) {
      blocks.add(new Block(in.size(), in.size()));
    }
    return new EntryRecord(offset, storedSize, size, method, sha1, blocks, in.u8(), in.i32());
  }

  /** Writes the record with the given offset, since the copy that leads a file holds 0. */
  void write(Output out, PakVersion version, long statedOffset) {
    out.i64(statedOffset);
    out.i64(storedSize);
    out.i64(size);
    if (version == PakVersion.V8A) {
      out.u8(method);
    } else {
      out.i32(method);
    }
    out.hash(sha1);
    if (method != 0) {
      out.i32(blocks.size());
      for (Block block : blocks) {
        out.i64(block.start());
        out.i64(block.end());
      }
    }
    out.u8(flags);
    out.i32(blockSize);
  }
}
