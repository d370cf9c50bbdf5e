package dev.shardway.internal.release;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.files.FormatException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A file as a series of hashed pieces, so that an updater can tell which it has already. How the
 * publisher chose the cuts is no part of the format.
 *
 * <p>Stored as "SWC1", then for each chunk a big-endian 32-bit length and its SHA-256.
 */
public record ChunkList(List<Chunk> chunks) {
  public static final int MAX_CHUNK = 256 << 10;
  public static final int MAX_BYTES = 64 << 20;

  private static final int MAGIC = 0x53574331;
  private static final int ROW = 4 + 32;

  /** One piece of a file. */
  public record Chunk(long offset, int length, String sha256) {
    public long end() {
      return offset + length;
    }

    public boolean matches(byte[] bytes) {
      return Digests.hex(Digests.sha256(), bytes).equals(sha256);
    }
  }

  /** The list that a small file is published without. */
  public static ChunkList single(ReleaseFile file) {
    return new ChunkList(
        file.size() == 0 ? List.of() : List.of(new Chunk(0, (int) file.size(), file.sha256())));
  }

  public static ChunkList read(byte[] bytes, long fileSize) throws FormatException {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length % ROW != 4 || in.getInt() != MAGIC) {
      throw new FormatException("its chunk list is not in a known format");
    }
    List<Chunk> chunks = new ArrayList<>();
    long offset = 0;
    byte[] hash = new byte[32];
    while (in.hasRemaining()) {
      int length = in.getInt();
      if (length <= 0 || length > MAX_CHUNK) {
        throw new FormatException("its chunk list has a chunk of " + length + " bytes");
      }
      in.get(hash);
      chunks.add(new Chunk(offset, length, HexFormat.of().formatHex(hash)));
      offset += length;
    }
    if (offset != fileSize) {
      throw new FormatException("its chunks add up to " + offset + " bytes, not " + fileSize);
    }
    return new ChunkList(chunks);
  }

  public byte[] toBytes() throws FormatException {
    if (chunks.size() >= MAX_BYTES / ROW) {
      throw new FormatException("a file has more than " + MAX_BYTES / ROW + " chunks; split it");
    }
    byte[] bytes = new byte[4 + ROW * chunks.size()];
    ByteBuffer out = ByteBuffer.wrap(bytes).putInt(MAGIC);
    chunks.forEach(
        chunk -> out.putInt(chunk.length()).put(HexFormat.of().parseHex(chunk.sha256())));
    return bytes;
  }
}
