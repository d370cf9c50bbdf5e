package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.files.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The end of a pak: its version, where its index lies, and its compression methods. */
record Footer(PakVersion version, boolean encryptedIndex, Section index, List<String> methods) {
  static final int MAX_LENGTH = 222;

  private static final int MAGIC = 0x5A6F12E1;

  /** A part of the index, with the hash of its decrypted bytes. */
  record Section(long offset, long size, String sha1) {
    static Section of(long offset, byte[] bytes) {
      return new Section(offset, bytes.length, Digests.hex(Digests.sha1(), bytes));
    }

    static Section read(Input in) throws FormatException {
      return new Section(in.size(), in.size(), in.hash());
    }

    void write(Output out) {
      out.i64(offset);
      out.i64(size);
      out.hash(sha1);
    }
  }

  /** Finds the footer in the last bytes of a file, if it has one. */
  static @Nullable Footer find(byte[] tail) throws FormatException {
    Input in = new Input(tail, "the footer");
    Integer unknown = null;
    for (PakVersion version : PakVersion.values()) {
      int magicAt = tail.length - version.magicDistance();
      if (magicAt >= 0 && in.seek(magicAt).i32() == MAGIC) {
        int number = in.i32();
        if (number == version.number) {
          boolean encrypted = version.hasIndexEncryption() && in.seek(magicAt - 1L).u8() != 0;
          return read(in.seek(magicAt + 8L), version, encrypted);
        }
        unknown = number;
      }
    }
    if (unknown != null && unknown >= 3 && unknown <= 11) {
      throw in.corrupt("its length is not that of version " + unknown);
    }
    if (unknown != null) {
      throw new UnreadablePakException("pak version " + unknown + " is not supported; 3 to 11 are");
    }
    return null;
  }

  private static Footer read(Input in, PakVersion version, boolean encrypted)
      throws FormatException {
    Section index = Section.read(in);
    if (version == PakVersion.V9 && in.u8() != 0) {
      throw new UnreadablePakException(
          "its index is frozen (a UE 4.25 option), which is not supported");
    }
    List<String> methods = new ArrayList<>();
    for (int i = 0; i < version.methodNames; i++) {
      methods.add(Text.printable(new String(in.bytes(32), US_ASCII).split("\0", 2)[0]));
    }
    return new Footer(version, encrypted, index, methods);
  }

  String methodName(int method) throws FormatException {
    if (version.methodNames == 0) {
      // The higher bits are hints for the compressor.
      return switch (method & 0x0F) {
        case 0 -> PakEntry.NONE;
        case 1 -> PakEntry.ZLIB;
        case 2 -> "gzip";
        default -> "custom";
      };
    }
    if (method == 0) {
      return PakEntry.NONE;
    }
    if (method < 0 || method > methods.size() || methods.get(method - 1).isEmpty()) {
      throw new FormatException(
          "the pak is corrupt: its footer names no compression method " + method);
    }
    return SafePaths.fold(methods.get(method - 1));
  }

  void write(Output out) {
    if (version.hasKeyGuid()) {
      out.bytes(new byte[16]);
    }
    if (version.hasIndexEncryption()) {
      out.u8(encryptedIndex ? 1 : 0);
    }
    out.i32(MAGIC);
    out.i32(version.number);
    index.write(out);
    if (version == PakVersion.V9) {
      out.u8(0);
    }
    for (int i = 0; i < version.methodNames; i++) {
      out.bytes(Arrays.copyOf((i < methods.size() ? methods.get(i) : "").getBytes(US_ASCII), 32));
    }
  }
}
