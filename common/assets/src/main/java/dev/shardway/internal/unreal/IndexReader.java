package dev.shardway.internal.unreal;

import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Parses the index of a pak, in either of its layouts. */
final class IndexReader {
  /** What an index may take in the file, and again once it is parsed. */
  static final long MEMORY_LIMIT = Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 4);

  private static final int MEMORY_PER_ENTRY = 160;

  /** Fetches a part of the index, decrypted and verified. */
  interface Sections {
    byte[] load(Footer.Section section) throws IOException;
  }

  record Index(String mountPoint, List<PakEntry> entries) {}

  private final Footer footer;
  private final List<PakEntry> entries = new ArrayList<>();
  private long memory;

  private IndexReader(Footer footer) {
    this.footer = footer;
  }

  static Index read(Footer footer, Sections sections) throws IOException {
    IndexReader reader = new IndexReader(footer);
    Input in = new Input(sections.load(footer.index()), "the index");
    String mountPoint = in.string();
    if (footer.version().hasSplitIndex()) {
      reader.readSplit(in, sections);
    } else {
      for (int left = in.count(54); left > 0; left--) {
        reader.add(in.string(), EntryRecord.read(in, footer.version()));
      }
    }
    reader.entries.sort(Comparator.comparing(PakEntry::path));
    return new Index(mountPoint, List.copyOf(reader.entries));
  }

  private void readSplit(Input in, Sections sections) throws IOException {
    in.skip(4 + 8); // The file count and the seed of the path hashes.
    if (in.i32() != 0) {
      sections.load(Footer.Section.read(in)); // The path hashes are only verified.
    }
    if (in.i32() == 0) {
      throw new UnreadablePakException(
          "it was built without a directory index, so its files have no names");
    }
    Input names = new Input(sections.load(Footer.Section.read(in)), "the directory index");
    Input encoded = new Input(in.bytes(in.count(1)), "the index");
    List<EntryRecord> plain = new ArrayList<>();
    for (int left = in.count(53); left > 0; left--) {
      plain.add(EntryRecord.read(in, footer.version()));
    }
    for (int folders = names.count(8); folders > 0; folders--) {
      String folder = names.string();
      for (int files = names.count(8); files > 0; files--) {
        String path = (folder.equals("/") ? "" : folder) + names.string();
        int location = names.i32();
        if (location == Integer.MIN_VALUE || location == Integer.MAX_VALUE) {
          continue; // A deleted file.
        }
        if (location >= 0) {
          addEncoded(path, encoded.seek(location));
        } else if (-location <= plain.size()) {
          add(path, plain.get(-location - 1));
        } else {
          throw names.corrupt(Text.quote(path) + " has no entry");
        }
      }
    }
  }

  /** The block lengths that follow are not needed: the file's leading record has them too. */
  private void addEncoded(String path, Input in) throws FormatException {
    int bits = in.i32();
    if ((bits & 63) == 63) {
      in.skip(4);
    }
    int method = (bits >>> 23) & 63;
    long offset = (bits & (1 << 31)) != 0 ? in.u32() : in.size();
    long size = (bits & (1 << 30)) != 0 ? in.u32() : in.size();
    long stored = size;
    if (method != 0) {
      stored = (bits & (1 << 29)) != 0 ? in.u32() : in.size();
    }
    boolean encrypted = (bits & (1 << 22)) != 0;
    entries.add(
        new PakEntry(
            admit(path), offset, stored, size, footer.methodName(method), encrypted, null));
  }

  private void add(String path, EntryRecord record) throws FormatException {
    if (footer.version().hasDeleteRecords() && (record.flags() & EntryRecord.DELETED) != 0) {
      return;
    }
    boolean encrypted = (record.flags() & EntryRecord.ENCRYPTED) != 0;
    entries.add(
        new PakEntry(
            admit(path),
            record.offset(),
            record.storedSize(),
            record.size(),
            footer.methodName(record.method()),
            encrypted,
            record.sha1()));
  }

  /** Counts a path's memory: a long folder name is stored once, but is part of many paths. */
  private String admit(String path) throws FormatException {
    memory += MEMORY_PER_ENTRY + path.length();
    if (memory > MEMORY_LIMIT) {
      throw tooLarge();
    }
    return path.replace('\\', '/');
  }

  static FormatException tooLarge() {
    return new UnreadablePakException(
        "its index needs more than the "
            + (MEMORY_LIMIT >> 20)
            + " MiB allowed (a quarter of the Java heap, and 512 MiB at most)");
  }
}
