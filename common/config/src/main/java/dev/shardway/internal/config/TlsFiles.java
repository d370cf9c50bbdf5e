package dev.shardway.internal.config;

import java.nio.file.Path;

/** PEM files, which need exist only on the machines that use them. */
public record TlsFiles(Path certificate, Path key) {
  static TlsFiles read(Setting tls, Path baseFolder) {
    return new TlsFiles(
        pemFile(tls.get("certificate"), baseFolder), pemFile(tls.get("key"), baseFolder));
  }

  static Path pemFile(Setting setting, Path baseFolder) {
    return setting.file(baseFolder, fileName(setting));
  }

  /** A key that was pasted in place of its path must not be repeated in an error. */
  private static String fileName(Setting setting) {
    String name = setting.text("a PEM file's path");
    if (name.contains("-----")) {
      throw setting.mistake("expected a PEM file's path, not its contents");
    }
    return name;
  }
}
