package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Writes Unreal's little-endian values. */
final class Output {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  void u8(int value) {
    out.write(value);
  }

  void i32(int value) {
    for (int shift = 0; shift < 32; shift += 8) {
      out.write(value >>> shift);
    }
  }

  void i64(long value) {
    i32((int) value);
    i32((int) (value >>> 32));
  }

  void bytes(byte[] bytes) {
    out.writeBytes(bytes);
  }

  void hash(String hex) {
    bytes(HexFormat.of().parseHex(hex));
  }

  void string(String text) {
    boolean ascii = text.chars().allMatch(c -> c < 128);
    i32(ascii ? text.length() + 1 : -(text.length() + 1));
    bytes((text + '\0').getBytes(ascii ? US_ASCII : UTF_16LE));
  }

  int size() {
    return out.size();
  }

  byte[] toArray() {
    return out.toByteArray();
  }
}
