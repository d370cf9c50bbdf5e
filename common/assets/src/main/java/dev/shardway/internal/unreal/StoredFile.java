package dev.shardway.internal.unreal;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** The bytes of one file in a pak, streamed through small buffers whatever their size. */
final class StoredFile {
  private static final int BUFFER = 1 << 16;
  private static final int SAMPLE = 4096;

  /** What the content says of a key. */
  enum Verdict {
    RIGHT,
    WRONG,
    UNKNOWN
  }

  private interface Sink {
    void accept(byte[] bytes, int length) throws IOException;
  }

  private final FileChannel pak;
  private final PakEntry entry;
  private final EntryRecord record;
  private final long blockBase;
  private final long start;

  /** Reads the leading record, and checks it against the index and the bounds of the data. */
  StoredFile(FileChannel pak, Footer footer, PakEntry entry) throws IOException {
    this.pak = pak;
    this.entry = entry;
    PakVersion version = footer.version();
    long limit = footer.index().offset();
    int length = EntryRecord.length(version, false, 0);
    if (entry.offset() + length > limit) {
      throw corrupt(entry, "it lies outside the pak's data");
    }
    Input head = new Input(Disk.read(pak, entry.offset(), length), "a record").seek(24);
    if ((version == PakVersion.V8A ? head.u8() : head.i32()) != 0) {
      head.skip(20);
      long blocks = head.u32();
      if (blocks > EntryRecord.MAX_BLOCKS) {
        throw corrupt(entry, blocks + " blocks are past the limit of " + EntryRecord.MAX_BLOCKS);
      }
      length = EntryRecord.length(version, true, (int) blocks);
    }
    start = entry.offset() + length;
    if (start + onDisk(entry, entry.storedSize()) > limit) {
      throw corrupt(entry, "it lies outside the pak's data");
    }
    record =
        EntryRecord.read(
            new Input(Disk.read(pak, entry.offset(), length), Text.quote(entry.path())), version);
    blockBase = version.hasRelativeBlocks() ? entry.offset() : 0;
    if (record.size() != entry.size()
        || record.storedSize() != entry.storedSize()
        || !footer.methodName(record.method()).equals(entry.compression())
        || (!entry.compressed() && entry.size() != entry.storedSize())
        || (entry.sha1() != null && !entry.sha1().equals(record.sha1()))) {
      throw corrupt(entry, "its record and the index disagree");
    }
  }

  long start() {
    return start;
  }

  /** Needs no key and no decompressor, since the hash covers the bytes as they are stored. */
  void verify() throws IOException {
    MessageDigest sha1 = Digests.sha1();
    stream(start, entry.storedSize(), null, (bytes, length) -> sha1.update(bytes, 0, length));
    if (!Digests.hex(sha1).equals(record.sha1())) {
      throw corrupt(entry, "its SHA-1 hash does not match");
    }
  }

  void decode(@Nullable PakKey key, OutputStream out) throws IOException {
    if (!entry.compressed()) {
      stream(start, entry.size(), key, (bytes, length) -> out.write(bytes, 0, length));
      return;
    }
    long left = entry.size();
    long next = start;
    for (EntryRecord.Block block : record.blocks()) {
      long from = blockBase + block.start();
      long length = block.end() - block.start();
      if (from < next || length < 0 || from + length > start + entry.storedSize()) {
        throw corrupt(entry, "a compressed block lies outside it");
      }
      left -= inflate(from, length, left, key, out);
      next = from + length;
    }
    if (left != 0) {
      throw corrupt(entry, "it inflates to less than its stated size");
    }
  }

  private long inflate(long from, long length, long most, @Nullable PakKey key, OutputStream out)
      throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER, most + 1)];
    try (Inflater inflater = new Inflater()) {
      stream(
          from,
          length,
          key,
          (bytes, count) -> {
            inflater.setInput(bytes, 0, count);
            try {
              for (int made; (made = inflater.inflate(buffer)) > 0; ) {
                if (inflater.getBytesWritten() > most) {
                  throw corrupt(entry, "it inflates to more than its stated size");
                }
                out.write(buffer, 0, made);
              }
            } catch (DataFormatException e) {
              throw corrupt(entry, "zlib says: " + e.getMessage());
            }
          });
      if (!inflater.finished()) {
        throw corrupt(entry, "a compressed block ends too early");
      }
      return inflater.getBytesWritten();
    }
  }

  /**
   * Tests a key on an encrypted file. No hash covers the plain bytes, so the evidence is zlib's
   * checksum, or else that they do not look like noise, or the padding that UnrealPak writes.
   */
  Verdict test(PakKey key) throws IOException {
    if (entry.compressed()) {
      verify();
      try {
        decode(key, OutputStream.nullOutputStream());
        return entry.size() > 0 ? Verdict.RIGHT : Verdict.UNKNOWN;
      } catch (FormatException _) {
        return Verdict.WRONG;
      }
    }
    long padded = PakKey.padded(entry.size());
    byte[] head = key.decrypt(Disk.read(pak, start, (int) Math.min(padded, SAMPLE)));
    if (!looksLikeNoise(head)) {
      return Verdict.RIGHT;
    }
    int padding = (int) (padded - entry.size());
    if (padding == 0) {
      // A package's header is mostly small numbers, so it never looks like noise.
      return head.length >= 256 && PackageImports.isPackage(entry.path())
          ? Verdict.WRONG
          : Verdict.UNKNOWN;
    }
    byte[] last = key.decrypt(Disk.read(pak, start + padded - 16, 16));
    boolean repeats = true;
    boolean zeros = true;
    for (int i = 0; i < padding; i++) {
      repeats &= last[16 - padding + i] == head[(int) (i % entry.size())];
      zeros &= last[16 - padding + i] == 0;
    }
    if (!repeats && !zeros) {
      return Verdict.WRONG;
    }
    return padding >= 4 ? Verdict.RIGHT : Verdict.UNKNOWN;
  }

  /** Noise has about half a pair of equal bytes in each cipher block; real files have many. */
  private static boolean looksLikeNoise(byte[] bytes) {
    Set<ByteBuffer> seen = new HashSet<>();
    int pairs = 0;
    for (int block = 0; block < bytes.length; block += 16) {
      // Equal blocks stay equal under any key, so a repeat is no further evidence.
      if (seen.add(ByteBuffer.wrap(bytes, block, 16))) {
        for (int i = block; i < block + 16; i++) {
          for (int j = block; j < i; j++) {
            pairs += bytes[i] == bytes[j] ? 1 : 0;
          }
        }
        if (pairs > seen.size() + 16) {
          return false;
        }
      }
    }
    return true;
  }

  private void stream(long from, long length, @Nullable PakKey key, Sink sink) throws IOException {
    for (long done = 0; done < length; done += BUFFER) {
      int count = (int) Math.min(BUFFER, length - done);
      sink.accept(
          key == null
              ? Disk.read(pak, from + done, count)
              : key.decrypt(Disk.read(pak, from + done, (int) PakKey.padded(count))),
          count);
    }
  }

  private static long onDisk(PakEntry entry, long length) {
    return entry.encrypted() ? PakKey.padded(length) : length;
  }

  private static FormatException corrupt(PakEntry entry, String why) {
    return new FormatException(Text.quote(entry.path()) + " is corrupt: " + why);
  }
}
