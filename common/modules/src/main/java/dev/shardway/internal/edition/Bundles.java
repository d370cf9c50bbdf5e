package dev.shardway.internal.edition;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnsafeByteOperations;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.proto.GameBundle;
import dev.shardway.internal.tables.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Makes and names bundles, which hold all that a reload swaps. */
public final class Bundles {
  private static final int VERSION_BYTES = 8;

  private Bundles() {}

  /** The files that the config names, as they are now. */
  public static GameBundle read(ClusterConfig config) {
    return read(config, Jars.read(config.game().model()).fingerprint());
  }

  static GameBundle read(ClusterConfig config, String model) {
    GameBundle.Builder bundle =
        GameBundle.newBuilder()
            .setModel(model)
            .putAllLogic(Jars.read(config.game().logic()).entries());
    if (config.tables() != null) {
      Source.readAll(config.tables(), Jars.MAX_BYTES)
          .forEach((name, bytes) -> bundle.putTables(name, ByteString.copyFrom(bytes)));
    }
    return bundle.build();
  }

  /** Whether the config names anything that a reload could swap. */
  public static boolean isReloadable(ClusterConfig config) {
    return config.tables() != null || !config.game().logic().isEmpty();
  }

  public static String versionOf(GameBundle bundle) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytesOf(bundle).toByteArray());
      return HexFormat.of().formatHex(hash, 0, VERSION_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this Java lacks SHA-256", e);
    }
  }

  /** The same bytes for the same files, in whichever order they were added. */
  static ByteString bytesOf(GameBundle bundle) {
    byte[] bytes = new byte[bundle.getSerializedSize()];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.useDeterministicSerialization();
    try {
      bundle.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return UnsafeByteOperations.unsafeWrap(bytes);
  }
}
