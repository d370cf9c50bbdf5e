package dev.shardway.internal.publish;

import static java.util.Objects.requireNonNullElse;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.release.ChunkList;
import dev.shardway.internal.unreal.PakEntry;
import dev.shardway.internal.unreal.PakReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;

/**
 * Cuts a file where its content says, with a rolling gear hash, so that an insertion changes the
 * chunks around it and no others. Changing a constant here costs every client one full download of
 * each file that next changes.
 */
final class Chunker {
  private static final int MIN_CHUNK = 16 << 10;

  /** A cut falls where this many top bits of the hash are zero: every 32 KiB on average. */
  private static final int CUT_BITS = 15;

  private static final long[] GEAR = new Random(1).longs(256).toArray();

  /** A file's digests and chunks. */
  record Summary(long size, String md5, String sha256, ChunkList chunks) {}

  private Chunker() {}

  static Summary summarize(Path file, NavigableSet<Long> forcedCuts) throws IOException {
    MessageDigest md5 = Digests.md5();
    MessageDigest whole = Digests.sha256();
    MessageDigest part = Digests.sha256();
    List<ChunkList.Chunk> chunks = new ArrayList<>();
    try (FileChannel in = FileChannel.open(file)) {
      long size = in.size();
      ByteBuffer window =
          ByteBuffer.allocate((int) Math.min(size, 8L * ChunkList.MAX_CHUNK)).limit(0);
      for (long offset = 0; offset < size; ) {
        int most =
            (int)
                Math.min(
                    ChunkList.MAX_CHUNK,
                    requireNonNullElse(forcedCuts.higher(offset), size) - offset);
        while (window.remaining() < most) {
          if (in.read(window.compact()) < 0) {
            throw new EOFException(file + " became shorter while it was being read");
          }
          window.flip();
        }
        int length = firstCut(window.array(), window.position(), most);
        for (MessageDigest digest : List.of(md5, whole, part)) {
          digest.update(window.array(), window.position(), length);
        }
        chunks.add(new ChunkList.Chunk(offset, length, Digests.hex(part)));
        window.position(window.position() + length);
        offset += length;
      }
      return new Summary(size, Digests.hex(md5), Digests.hex(whole), new ChunkList(chunks));
    }
  }

  private static int firstCut(byte[] bytes, int start, int most) {
    long hash = 0;
    for (int length = MIN_CHUNK; length < most; length++) {
      hash = (hash << 1) + GEAR[bytes[start + length] & 0xFF];
      if (hash >>> (64 - CUT_BITS) == 0) {
        return length;
      }
    }
    return most;
  }

  /**
   * Where the larger files of a pak begin, which keeps chunks in step through content too uniform
   * to cut. Before version 5 a compressed file's record changes when the file moves, so it gets a
   * chunk of its own.
   */
  static NavigableSet<Long> cutsOf(PakReader pak) throws IOException {
    NavigableSet<Long> cuts = new TreeSet<>();
    for (PakEntry entry : pak.entries()) {
      boolean recordMoves = entry.compressed() && !pak.version().hasRelativeBlocks();
      if (recordMoves) {
        cuts.add(pak.payloadOffset(entry));
      }
      if (recordMoves || entry.storedSize() >= MIN_CHUNK) {
        cuts.add(entry.offset());
      }
    }
    return cuts;
  }
}
