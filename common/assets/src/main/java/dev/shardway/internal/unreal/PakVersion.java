package dev.shardway.internal.unreal;

import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.files.Text;

/** The layouts of a pak. Two of them store the number 8, and differ in the footer's length. */
public enum PakVersion {
  V3(3, 0),
  V4(4, 0),
  V5(5, 0),
  V6(6, 0),
  V7(7, 0),
  V8A(8, 4),
  V8B(8, 5),
  V9(9, 5),
  V10(10, 5),
  V11(11, 5);

  final int number;
  final int methodNames;

  PakVersion(int number, int methodNames) {
    this.number = number;
    this.methodNames = methodNames;
  }

  /** The version to write for what a user typed. A plain 8 is the later of its two layouts. */
  public static PakVersion forWriting(String text) {
    for (PakVersion version : values()) {
      if (version != V10 && version.label().equalsIgnoreCase(text.equals("8") ? "8b" : text)) {
        return version;
      }
    }
    throw new IllegalArgumentException(
        "cannot write pak version " + Text.quote(text) + "; choose 3 to 9 or 11 (8a for UE 4.22)");
  }

  public String label() {
    return SafePaths.fold(name().substring(1));
  }

  boolean hasIndexEncryption() {
    return number >= 4;
  }

  public boolean hasRelativeBlocks() {
    return number >= 5;
  }

  boolean hasDeleteRecords() {
    return number >= 6;
  }

  boolean hasKeyGuid() {
    return number >= 7;
  }

  boolean hasSplitIndex() {
    return number >= 10;
  }

  /** The distance from the footer's magic number to the end of the file. */
  int magicDistance() {
    return 44 + (this == V9 ? 1 : 0) + 32 * methodNames;
  }
}
