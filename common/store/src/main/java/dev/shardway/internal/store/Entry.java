package dev.shardway.internal.store;

import java.util.function.Consumer;
import org.bson.RawBsonDocument;

/** One piece of a world on its way between stores. */
sealed interface Entry {
  record Counter(String name, long value) implements Entry {}

  /** The document's body is a {@link RawBsonDocument}, so that no byte of it changes. */
  record Stored(Document document) implements Entry {
    /** Refuses a body that a running cluster could not read or save. */
    static Stored of(Key key, long epoch, long revision, long owner, byte[] body) {
      Bodies.encode(new Write.Insert(Document.create(key, Bodies.decode(key, body))));
      return new Stored(new Document(key, epoch, revision, owner, new RawBsonDocument(body)));
    }

    byte[] body() {
      return Bodies.bytes(document);
    }
  }

  /** A world that can be read more than once. */
  interface Source {
    /** Visits the documents by collection and id, then the counters by name, in UTF-8's order. */
    void read(Consumer<Entry> visitor);
  }
}
