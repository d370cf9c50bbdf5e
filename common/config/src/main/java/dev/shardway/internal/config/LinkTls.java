package dev.shardway.internal.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the inner links are encrypted with.
 *
 * @param authority a PEM file of those who may have issued the other end's certificate
 */
public record LinkTls(TlsFiles own, Path authority) {
  static @Nullable LinkTls read(Setting tls, Path baseFolder) {
    tls.withKeys("certificate", "key", "authority");
    return tls.node() == null
        ? null
        : new LinkTls(
            TlsFiles.read(tls, baseFolder), TlsFiles.pemFile(tls.get("authority"), baseFolder));
  }
}
