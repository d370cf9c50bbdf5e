package dev.shardway.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What a world holds. Equal worlds have equal tallies, whichever store or file they are in.
 *
 * @param collections how many documents each has
 * @param digest SHA-256, in hex, of every key, epoch, revision, owner, body and counter
 */
public record Tally(SortedMap<String, Long> collections, long counters, String digest) {
  public long documents() {
    return collections.values().stream().mapToLong(Long::longValue).sum();
  }

  @Override
  public String toString() {
    return "%d documents and %d counters, SHA-256 %s".formatted(documents(), counters, digest);
  }

  static Tally of(Entry.Source source) {
    return of(source, _ -> {});
  }

  /** Reads the source once, and hands each entry on. */
  static Tally of(Entry.Source source, Consumer<Entry> visitor) {
    Sum sum = new Sum();
    source.read(sum.andThen(visitor));
    return sum.total();
  }

  /** What goes into the digest is part of the export format, which docs/storage.md describes. */
  static final class Sum implements Consumer<Entry> {
    private final SortedMap<String, Long> collections = new TreeMap<>();
    private final MessageDigest digest;
    private long counters;

    Sum() {
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new AssertionError("every JDK has SHA-256", e);
      }
    }

    @Override
    public void accept(Entry entry) {
      switch (entry) {
        case Entry.Stored stored -> {
          Document document = stored.document();
          collections.merge(document.key().collection(), 1L, Long::sum);
          add(document.key().collection().getBytes(UTF_8));
          add(document.key().id().getBytes(UTF_8));
          add(document.epoch());
          add(document.revision());
          add(document.owner());
          add(stored.body());
        }
        case Entry.Counter(String name, long value) -> {
          counters++;
          add(new byte[0]);
          add(name.getBytes(UTF_8));
          add(value);
        }
      }
    }

    private void add(byte[] bytes) {
      add(bytes.length);
      digest.update(bytes);
    }

    private void add(long number) {
      digest.update(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }

    Tally total() {
      return new Tally(
          Collections.unmodifiableSortedMap(collections),
          counters,
          HexFormat.of().formatHex(digest.digest()));
    }
  }
}
