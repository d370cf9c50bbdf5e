package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** Reads Unreal's little-endian values, checking every length against the bytes that are left. */
final class Input {
  private static final int MAX_STRING = 4096;

  private final ByteBuffer bytes;
  private final String what;

  /** {@code what} names the structure in errors. */
  Input(ByteBuffer bytes, String what) {
    this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    this.what = what;
  }

  Input(byte[] bytes, String what) {
    this(ByteBuffer.wrap(bytes), what);
  }

  int position() {
    return bytes.position();
  }

  Input seek(long position) throws FormatException {
    if (position < 0 || position > bytes.limit()) {
      throw corrupt("offset " + position + " lies outside it");
    }
    bytes.position((int) position);
    return this;
  }

  void skip(long count) throws FormatException {
    seek(position() + count);
  }

  int u8() throws FormatException {
    return need(1).get() & 0xFF;
  }

  int i32() throws FormatException {
    return need(4).getInt();
  }

  long u32() throws FormatException {
    return Integer.toUnsignedLong(i32());
  }

  /** A 64-bit size or offset, small enough that adding a few cannot overflow. */
  long size() throws FormatException {
    long value = need(8).getLong();
    if (value < 0 || value > 1L << 56) {
      throw corrupt("a size or offset of " + value + " is impossible");
    }
    return value;
  }

  byte[] bytes(int count) throws FormatException {
    ByteBuffer source = need(count);
    byte[] copy = new byte[count];
    source.get(copy);
    return copy;
  }

  String hash() throws FormatException {
    return HexFormat.of().formatHex(bytes(20));
  }

  /** Reads the count of the items that follow, each at least so many bytes long. */
  int count(int bytesEach) throws FormatException {
    return checkCount(i32(), bytesEach);
  }

  int checkCount(int count, int bytesEach) throws FormatException {
    if (count < 0 || (long) count * bytesEach > bytes.remaining()) {
      throw corrupt("a count of " + count + " does not fit in it");
    }
    return count;
  }

  String string() throws FormatException {
    int count = i32();
    if (count == 0) {
      return "";
    }
    if (count > MAX_STRING || count < -MAX_STRING) {
      throw corrupt("a string's length of " + count + " is past the limit of " + MAX_STRING);
    }
    byte[] text = bytes(count > 0 ? count : -2 * count);
    return count > 0
        ? Text.decodeNarrow(ByteBuffer.wrap(text, 0, count - 1))
        : new String(text, 0, text.length - 2, UTF_16LE);
  }

  FormatException corrupt(String why) {
    return new FormatException(what + " is truncated or corrupt: " + why);
  }

  private ByteBuffer need(int count) throws FormatException {
    if (count > bytes.remaining()) {
      throw corrupt("it ends too early");
    }
    return bytes;
  }
}
