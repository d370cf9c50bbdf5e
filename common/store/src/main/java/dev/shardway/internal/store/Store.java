package dev.shardway.internal.store;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Durable documents. Calls block for a bounded time, and any thread may make them. A write is on
 * disk when it returns. A failure throws {@link StoreException}.
 */
public interface Store extends AutoCloseable {
  Optional<Document> read(Key key);

  /** Applies all the writes or, if a filter fails, none and returns false. Keys must differ. */
  boolean commit(List<Write> writes);

  /**
   * Applies independent writes to different keys at about the cost of one, and tells for each
   * whether it applied. After a {@link DocumentLimitException}, none was sent.
   */
  default List<Boolean> writeEach(List<Write> writes) {
    return Bodies.encode(writes).stream().map(write -> commit(List.of(write))).toList();
  }

  /** Whether it makes one write at a time, so that more writers would only split their groups. */
  default boolean writesInTurn() {
    return false;
  }

  /** Counts 1, 2, 3 and so on. A number never repeats, but a failed call may skip one. */
  long next(String counter);

  /** Up to so many documents, in the order of their ids: the first, or those after an id. */
  List<Document> page(String collection, @Nullable String after, int limit);

  /** Visits a collection in the order of its ids. It is no snapshot, and the visitor may write. */
  default void scan(String collection, Consumer<Document> visitor) {
    List<Document> page = page(collection, null, Stores.PAGE);
    while (!page.isEmpty()) {
      page.forEach(visitor);
      page = page(collection, page.getLast().key().id(), Stores.PAGE);
    }
  }

  Indexes indexes();

  @Override
  void close();
}
