package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.files.Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open pak. Opening verifies the index; reading a file verifies that file. */
public final class PakReader implements Closeable {
  private static final String IO_STORE_MAGIC = "-==--==--==--==-";
  private static final int FILES_TO_TEST_A_KEY_ON = 64;

  private final FileChannel channel;
  private final List<PakKey> keys;
  private final Footer footer;
  private final IndexReader.Index index;

  /** The one of {@link #keys} that was found to fit. */
  private @Nullable PakKey key;

  private PakReader(Path file, FileChannel channel, List<PakKey> keys) throws IOException {
    this.channel = channel;
    this.keys = keys;
    footer = readFooter(file, channel);
    index = IndexReader.read(footer, section -> load(footer, section));
  }

  /** Opens a pak with whichever of the keys fits it. Errors do not repeat the file's name. */
  public static PakReader open(Path file, List<PakKey> keys) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FormatException("it is a folder, not a pak");
    }
    FileChannel channel = FileChannel.open(file);
    try {
      return new PakReader(file, channel, keys);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  public PakVersion version() {
    return footer.version();
  }

  public String mountPoint() {
    return index.mountPoint();
  }

  /** The files, sorted by path. */
  public List<PakEntry> entries() {
    return index.entries();
  }

  /** Checks a file's hash, which needs neither its key nor its decompressor. */
  public void verify(PakEntry entry) throws IOException {
    stored(entry).verify();
  }

  /** Where the file's stored bytes begin, after its leading record. */
  public long payloadOffset(PakEntry entry) throws IOException {
    return stored(entry).start();
  }

  public void read(PakEntry entry, OutputStream out) throws IOException {
    checkReadable(entry);
    StoredFile stored = stored(entry);
    stored.verify();
    stored.decode(entry.encrypted() ? key : null, out);
  }

  /** Fails if the file's compression is not supported, or no key fits it. */
  void checkReadable(PakEntry entry) throws IOException {
    if (!hasKnownCompression(entry)) {
      String method =
          switch (entry.compression()) {
            case "oodle" -> "Oodle";
            case "custom" -> "a custom method (usually Oodle)";
            default -> entry.compression();
          };
      throw new UnreadablePakException(
          Text.quote(entry.path())
              + " is compressed with "
              + method
              + ", which is not supported; pack it with zlib or without compression");
    }
    if (entry.encrypted() && key == null) {
      for (PakKey candidate : requireKeys(Text.quote(entry.path()))) {
        if (fitsFiles(candidate)) {
          key = candidate;
          return;
        }
      }
      throw new UnreadablePakException("wrong key: it does not decrypt the pak's files");
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private static boolean hasKnownCompression(PakEntry entry) {
    return !entry.compressed() || entry.compression().equals(PakEntry.ZLIB);
  }

  private boolean fitsFiles(PakKey candidate) throws IOException {
    List<PakEntry> samples =
        entries().stream()
            .filter(entry -> entry.encrypted() && hasKnownCompression(entry))
            .limit(FILES_TO_TEST_A_KEY_ON)
            .toList();
    boolean contradicted = false;
    for (PakEntry sample : samples) {
      StoredFile.Verdict verdict = stored(sample).test(candidate);
      if (verdict == StoredFile.Verdict.RIGHT) {
        return true;
      }
      contradicted |= verdict == StoredFile.Verdict.WRONG;
    }
    return !contradicted;
  }

  private StoredFile stored(PakEntry entry) throws IOException {
    return new StoredFile(channel, footer, entry);
  }

  private List<PakKey> requireKeys(String what) throws FormatException {
    if (keys.isEmpty()) {
      throw new UnreadablePakException(
          what + " is encrypted; give the AES key or a crypto.json with --key");
    }
    return keys;
  }

  private byte[] load(Footer footer, Footer.Section section) throws IOException {
    if (section.offset() + section.size() > channel.size()) {
      throw new FormatException("the pak is truncated or corrupt: its index lies past its end");
    }
    if (section.size() > IndexReader.MEMORY_LIMIT) {
      throw IndexReader.tooLarge();
    }
    byte[] bytes = Disk.read(channel, section.offset(), (int) section.size());
    if (!footer.encryptedIndex()) {
      if (hashMatches(bytes, section)) {
        return bytes;
      }
    } else if (bytes.length % 16 == 0) {
      for (PakKey candidate : requireKeys("the index")) {
        byte[] plain = candidate.decrypt(bytes);
        if (hashMatches(plain, section)) {
          key = candidate;
          return plain;
        }
      }
      if (key == null) {
        throw new UnreadablePakException(
            "wrong key: it does not decrypt the index (or else the index is corrupt)");
      }
    }
    throw new FormatException("the index is corrupt: its SHA-1 hash does not match");
  }

  private static boolean hashMatches(byte[] bytes, Footer.Section section) {
    return Digests.hex(Digests.sha1(), bytes).equals(section.sha1());
  }

  static @Nullable Footer findFooter(FileChannel channel) throws IOException {
    int length = (int) Math.min(channel.size(), Footer.MAX_LENGTH);
    return Footer.find(Disk.read(channel, channel.size() - length, length));
  }

  private static Footer readFooter(Path file, FileChannel channel) throws IOException {
    Footer footer = findFooter(channel);
    if (footer != null) {
      return footer;
    }
    String head = new String(Disk.read(channel, 0, (int) Math.min(channel.size(), 16)), US_ASCII);
    if (head.equals(IO_STORE_MAGIC) || isIoStoreName(file.toString())) {
      throw new UnreadablePakException(
          "it is an IoStore container (.utoc/.ucas), which is not supported; turn off 'Use Io"
              + " Store' in the project's packaging settings");
    }
    throw new FormatException("it has no pak footer: the file is truncated, or is not a pak");
  }

  public static boolean isIoStoreName(String name) {
    return SafePaths.fold(name).endsWith(".utoc") || SafePaths.fold(name).endsWith(".ucas");
  }
}
