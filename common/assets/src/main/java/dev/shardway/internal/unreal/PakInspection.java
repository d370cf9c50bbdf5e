package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.FormatException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/** Judges a downloaded pak by its own hashes, for when no outside hash vouches for it. */
public final class PakInspection {
  private PakInspection() {}

  /**
   * Returns true if the pak is intact, and false if that cannot be told, as with an encrypted index
   * or a studio's own format.
   *
   * @throws FormatException if it is damaged, cut short, or a web page
   */
  public static boolean check(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (PakReader.findFooter(channel) == null) {
        String head =
            new String(Disk.read(channel, 0, (int) Math.min(channel.size(), 64)), ISO_8859_1);
        // A pak opens with a record whose offset field is zero.
        if (head.isEmpty() || head.startsWith("\0".repeat(8))) {
          throw new FormatException("it is truncated: the pak's footer is missing");
        }
        if (head.matches("(?is).{0,8}<(!doctype|html|\\?xml).*")) {
          throw new FormatException("it is a web page, not a pak");
        }
        return false;
      }
      try (PakReader pak = PakReader.open(file, List.of())) {
        for (PakEntry entry : pak.entries()) {
          pak.verify(entry);
        }
      }
      return true;
    } catch (UnreadablePakException _) {
      return false;
    }
  }
}
