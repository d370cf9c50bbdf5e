package dev.shardway.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** A world in a file of JSON lines: a header, the entries, and a last line that sums them up. */
final class ExportFile implements Entry.Source {
  private static final String MAGIC = "shardway-export";
  private static final int VERSION = 1;

  private final Path file;

  ExportFile(Path file) {
    this.file = file.toAbsolutePath();
  }

  /** Throws at the end if the file was cut short or changed, so visit it once before acting. */
  @Override
  public void read(Consumer<Entry> visitor) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new StoreException(file + " is not a regular file");
    }
    try (Lines lines = new Lines()) {
      checkHeader(lines);
      Tally.Sum sum = new Tally.Sum();
      BsonDocument line = lines.next();
      for (; line != null && !line.containsKey("end"); line = lines.next()) {
        Entry entry = lines.entry(line);
        sum.accept(entry);
        visitor.accept(entry);
      }
      if (line == null) {
        throw lines.cutShort();
      }
      if (!line.equals(lastLine(sum.total()))) {
        throw new StoreException(
            file
                + " was damaged or edited: it does not match the counts and digest on its last"
                + " line");
      }
      if (lines.next() != null) {
        throw lines.damaged("it comes after the export's end");
      }
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  private void checkHeader(Lines lines) throws IOException {
    if (!isExport()) {
      throw new StoreException(
          file
              + (Files.size(file) == 0
                  ? " is empty"
                  : " is not a Shardway export, or is still compressed"));
    }
    BsonDocument header = lines.next();
    if (header == null || !ExportLines.number(VERSION).equals(header.get(MAGIC))) {
      throw new StoreException(
          "%s is not in version %d of the export format, which this build reads; upgrade Shardway"
              .formatted(file, VERSION));
    }
  }

  private boolean isExport() throws IOException {
    try (var in = Files.newInputStream(file)) {
      return new String(in.readNBytes(32), UTF_8).contains('"' + MAGIC + '"');
    }
  }

  private static BsonDocument lastLine(Tally tally) {
    BsonDocument collections = new BsonDocument();
    tally.collections().forEach((name, count) -> collections.put(name, ExportLines.number(count)));
    return new BsonDocument(
        "end",
        new BsonDocument("collections", collections)
            .append("counters", ExportLines.number(tally.counters()))
            .append("sha256", new BsonString(tally.digest())));
  }

  void checkWritable(boolean replace) {
    try {
      if (!Files.exists(file)) {
        return;
      }
      if (!Files.isRegularFile(file) || (Files.size(file) > 0 && !isExport())) {
        throw new StoreException(file + " exists and is not an export; choose another name");
      }
      if (!replace && Files.size(file) > 0) {
        throw new StoreException(file + " exists; add --replace to overwrite it");
      }
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /** The file gets its name only once it is on the disk and has passed the check and a reading. */
  void write(Entry.Source source, Consumer<Tally> check) {
    try {
      // A temporary file is for its owner alone, as befits password hashes.
      Path draft = Files.createTempFile(file.resolveSibling(""), file.getFileName() + ".", ".part");
      try {
        Tally written = writeTo(draft, source);
        check.accept(written);
        new ExportFile(draft).read(_ -> {});
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure("write", e);
    } catch (UncheckedIOException e) {
      throw failure("write", e.getCause());
    }
  }

  private static Tally writeTo(Path draft, Entry.Source source) throws IOException {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE);
        Writer out = Channels.newWriter(channel, UTF_8.newEncoder(), 1 << 16)) {
      writeLine(out, ExportLines.json(new BsonDocument(MAGIC, ExportLines.number(VERSION))));
      Tally tally = Tally.of(source, entry -> writeLine(out, ExportLines.format(entry)));
      writeLine(out, ExportLines.json(lastLine(tally)));
      out.flush();
      channel.force(true);
      return tally;
    }
  }

  private static void writeLine(Writer out, String line) {
    try {
      out.append(line).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StoreException failure(String verb, @Nullable IOException e) {
    String why =
        switch (e) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case null, default -> String.valueOf(e);
        };
    return new StoreException("cannot " + verb + " " + file + ": " + why);
  }

  @Override
  public String toString() {
    return file.toString();
  }

  /** Reads lines of a bounded length. */
  private final class Lines implements AutoCloseable {
    private final Reader in = new InputStreamReader(Files.newInputStream(file), UTF_8);
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int filled;
    private long number;

    Lines() throws IOException {}

    /** Null at the end. Blank lines and a byte-order mark are passed over. */
    @Nullable BsonDocument next() throws IOException {
      StringBuilder line = new StringBuilder();
      String text = "";
      boolean ended = true;
      while (text.isEmpty() && ended) {
        line.setLength(0);
        ended = readLine(line);
        text = line.substring(line.indexOf("\uFEFF") == 0 ? 1 : 0).strip();
      }
      try {
        return text.isEmpty() ? null : ExportLines.parse(text);
      } catch (IllegalArgumentException e) {
        throw ended ? damaged(e.getMessage()) : cutShort();
      }
    }

    /** Tells whether a line break ended it. */
    private boolean readLine(StringBuilder line) throws IOException {
      number++;
      while (true) {
        if (position == filled) {
          position = 0;
          filled = Math.max(0, in.read(buffer));
          if (filled == 0) {
            return false;
          }
        }
        char c = buffer[position++];
        if (c == '\n') {
          return true;
        }
        if (line.append(c).length() > ExportLines.MAX_BYTES) {
          throw damaged("it is longer than " + (ExportLines.MAX_BYTES >> 20) + " MiB");
        }
      }
    }

    Entry entry(BsonDocument line) {
      try {
        return ExportLines.entry(line);
      } catch (IllegalArgumentException | BSONException | StoreException e) {
        throw damaged(e.getMessage());
      }
    }

    StoreException damaged(@Nullable String why) {
      return new StoreException(file + " is damaged at line " + number + ": " + why);
    }

    StoreException cutShort() {
      return new StoreException(file + " is cut short at line " + number);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
