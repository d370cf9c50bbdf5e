package dev.shardway.internal.launcher;

import dev.shardway.internal.files.FileErrors;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Text;
import java.io.IOException;
import java.nio.file.Path;

/** Runs a command's work on files, and puts its failure into words. */
interface FileWork<T> {
  T run() throws IOException, InterruptedException;

  static <T> T explained(FileWork<T> work) throws IOException, InterruptedException {
    try {
      return work.run();
    } catch (IOException e) {
      throw new IOException(Text.printable(FileErrors.describe(e)), e);
    }
  }

  /** For a parser, whose errors do not name its file. */
  static <T> T parsing(Path file, FileWork<T> work) throws IOException, InterruptedException {
    return explained(
        () -> {
          try {
            return work.run();
          } catch (FormatException e) {
            throw new FormatException(file + ": " + e.getMessage(), e);
          }
        });
  }
}
