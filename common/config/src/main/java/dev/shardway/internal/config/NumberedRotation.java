package dev.shardway.internal.config;

import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Moves a full log to NAME.1, that to NAME.2, and so on. Logback's own policy reads the whole path
 * as a pattern, which fails in a folder with % or parentheses in its name.
 */
final class NumberedRotation extends RollingPolicyBase {
  private final Path file;
  private final int keep;

  NumberedRotation(Path file, int keep) {
    this.file = file;
    this.keep = keep;
  }

  @Override
  public void rollover() {
    try {
      for (int age = keep - 1; age >= 0; age--) {
        if (Files.exists(aged(age))) {
          Files.move(aged(age), aged(age + 1), StandardCopyOption.REPLACE_EXISTING);
        }
      }
    } catch (IOException e) {
      throw new RolloverFailure("cannot rotate " + file, e);
    }
  }

  private Path aged(int age) {
    return age == 0 ? file : Path.of(file + "." + age);
  }

  @Override
  public String getActiveFileName() {
    return file.toString();
  }
}
