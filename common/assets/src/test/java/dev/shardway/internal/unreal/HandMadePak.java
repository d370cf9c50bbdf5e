package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.shardway.internal.files.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * A version 9 pak of one file, laid out without the writer, so that it can be what that refuses.
 */
final class HandMadePak {
  static final String KEY = "0123456789abcdef".repeat(4);

  String path = "A/b.txt";
  byte[] content = "many words, many times over. ".repeat(30).getBytes(US_ASCII);
  String method = "";
  boolean encryptFile;
  boolean encryptIndex;
  long statedSize = -1;
  int statedCount = 1;

  Path writeTo(Path file) throws IOException {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    List<Long> bounds = new ArrayList<>();
    int half = content.length / 2;
    if (method.isEmpty()) {
      payload.writeBytes(encrypt(content, encryptFile));
    } else {
      for (byte[] part :
          List.of(
              Arrays.copyOf(content, half), Arrays.copyOfRange(content, half, content.length))) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        try (var zlib = new DeflaterOutputStream(block)) {
          zlib.write(part);
        }
        bounds.add(89L + payload.size());
        bounds.add(89L + payload.size() + block.size());
        payload.writeBytes(encrypt(block.toByteArray(), encryptFile));
      }
    }
    int stored = method.isEmpty() ? content.length : payload.size();
    ByteBuffer record =
        buffer().putLong(0).putLong(stored).putLong(statedSize < 0 ? content.length : statedSize);
    record
        .putInt(method.isEmpty() ? 0 : 1)
        .put(Digests.sha1().digest(Arrays.copyOf(payload.toByteArray(), stored)));
    if (!method.isEmpty()) {
      record.putInt(2);
      bounds.forEach(record::putLong);
    }
    record.put((byte) (encryptFile ? 1 : 0)).putInt(method.isEmpty() ? 0 : half);

    ByteBuffer index = buffer().putInt(4).put("../\0".getBytes(US_ASCII)).putInt(statedCount);
    index.putInt(path.length() + 1).put((path + '\0').getBytes(ISO_8859_1)).put(bytes(record));
    byte[] plainIndex = encryptIndex ? pad(bytes(index)) : bytes(index);

    ByteBuffer pak = buffer().put(bytes(record)).put(payload.toByteArray());
    int indexOffset = pak.position();
    pak.put(encrypt(plainIndex, encryptIndex)).put(new byte[16]).put((byte) (encryptIndex ? 1 : 0));
    pak.putInt(0x5A6F12E1).putInt(9).putLong(indexOffset).putLong(plainIndex.length);
    pak.put(Digests.sha1().digest(plainIndex))
        .put((byte) 0)
        .put(Arrays.copyOf(method.getBytes(US_ASCII), 160));
    return Files.write(file, bytes(pak));
  }

  private static ByteBuffer buffer() {
    return ByteBuffer.allocate(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.position()];
    buffer.get(0, bytes);
    return bytes;
  }

  private static byte[] pad(byte[] bytes) {
    byte[] padded = Arrays.copyOf(bytes, Math.ceilDiv(bytes.length, 16) * 16);
    for (int i = bytes.length; i < padded.length; i++) {
      padded[i] = padded[i - bytes.length];
    }
    return padded;
  }

  @SuppressWarnings("InsecureCryptoUsage") // The format's own mode.
  private static byte[] encrypt(byte[] bytes, boolean wanted) throws IOException {
    try {
      Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(HexFormat.of().parseHex(KEY), "AES"));
      return wanted ? cipher.doFinal(pad(bytes)) : bytes;
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
