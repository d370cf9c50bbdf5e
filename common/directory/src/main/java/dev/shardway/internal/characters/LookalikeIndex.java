package dev.shardway.internal.characters;

import static dev.shardway.internal.node.Errands.await;

import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.AsyncStore;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a new character from a name that looks like another's. Each likeness has a document that
 * lists its characters: several, if they were made before this index. Every method blocks, and any
 * thread but an event loop may call it.
 */
final class LookalikeIndex {
  private static final Logger LOG = LoggerFactory.getLogger(LookalikeIndex.class);
  private static final String COLLECTION = CharacterRecord.LOOKALIKES;
  private static final String HOLDERS = "characters";
  private static final int BATCH = 200;

  private final AsyncStore store;
  private final Duration patience;
  private final CompletableFuture<Boolean> filled = new CompletableFuture<>();

  /** A claim waits for up to {@code patience} until the first fill is done. */
  LookalikeIndex(AsyncStore store, Duration patience) {
    this.store = store;
    this.patience = patience;
  }

  /** The writes to commit with a new character. Throws a refusal if its name looks like another. */
  List<Write> claim(String name, UnitId character) {
    return claim(keysOf(name), character);
  }

  /** The writes to commit with a character's deletion. */
  List<Write> release(String name, UnitId character) {
    return release(keysOf(name), character);
  }

  /** The writes to commit with a new name, which may look like the character's old one. */
  List<Write> rename(String from, String to, UnitId character) {
    List<Write> writes = claim(without(keysOf(to), keysOf(from)), character);
    writes.addAll(release(without(keysOf(from), keysOf(to)), character));
    return writes;
  }

  private static List<Key> without(List<Key> keys, List<Key> others) {
    return keys.stream().filter(key -> !others.contains(key)).toList();
  }

  private List<Write> claim(List<Key> keys, UnitId character) {
    if (!keys.isEmpty() && !isFilled()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the names are still being indexed; try again soon");
    }
    List<Write> writes = new ArrayList<>();
    for (Key key : keys) {
      Optional<Document> entry = await(store.read(key));
      // An entry can be stale: a build without this index leaves it at a deletion, and a fill that
      // meets a renaming may list the former name.
      if (holdersIn(entry).stream().anyMatch(holder -> keysOf(holder).contains(key))) {
        throw new Refusal(ErrorCode.NAME_TAKEN, "a character has a name that looks like that");
      }
      writes.add(listing(key, entry, List.of(character.value())));
    }
    return writes;
  }

  /** Only Gates fill it, so another process learns of that from the store. */
  private boolean isFilled() {
    if (!filled.isDone()
        && await(store.read(progressKey()))
            .filter(found -> found.body().getBoolean("filled").getValue())
            .isPresent()) {
      filled.complete(true);
    }
    return await(filled.copy().completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS));
  }

  private static Key progressKey() {
    return new Key(COLLECTION, "progress/" + CharacterNames.version());
  }

  private List<Write> release(List<Key> keys, UnitId character) {
    List<Write> writes = new ArrayList<>();
    for (Key key : keys) {
      Optional<Document> entry = await(store.read(key));
      List<Long> holders = holdersIn(entry);
      if (holders.removeIf(holder -> holder == character.value())) {
        writes.add(
            holders.isEmpty()
                ? new Write.Delete(entry.orElseThrow())
                : listing(key, entry, holders));
      }
    }
    return writes;
  }

  /** Fills the index in the background, and tries again for as long as the store fails. */
  void fillSoon(Errands errands) {
    errands.run(
        () -> {
          while (true) {
            try {
              fill();
              return true;
            } catch (RuntimeException e) {
              if (Thread.currentThread().isInterrupted()) {
                throw e;
              }
              LOG.warn("Cannot index the characters' names yet: {}", e.toString());
              Errands.sleep(Duration.ofSeconds(2));
            }
          }
        });
  }

  /**
   * Adds the characters that are newer than the last fill, since a build without this index may
   * have made them. Several Gates may fill at once, and one that was stopped goes on where it was.
   */
  void fill() {
    Key key = progressKey();
    BsonDocument progress = await(store.read(key)).map(Document::body).orElseGet(BsonDocument::new);
    long done = progress.getNumber("upTo", new BsonInt64(0)).longValue();
    boolean wasFilled = progress.getBoolean("filled", BsonBoolean.FALSE).getValue();
    if (wasFilled) {
      filled.complete(true);
    }
    List<Long> ids = new ArrayList<>();
    await(
        store.scan(
            CharacterRecord.NAMES,
            name -> {
              long id = CharacterRecord.idIn(name).value();
              if (id > done && !CharacterRecord.isUnnamed(name.key().id())) {
                ids.add(id);
              }
            }));
    ids.sort(null);
    if (ids.size() > BATCH) {
      LOG.info("Indexing the names of {} characters", ids.size());
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int first = 0; first < ids.size(); first += BATCH) {
        List<Long> batch = ids.subList(first, Math.min(ids.size(), first + BATCH));
        batch.stream()
            .map(id -> CompletableFuture.runAsync(() -> add(id), threads))
            .toList()
            .forEach(Errands::await);
        saveProgress(key, batch.getLast(), false);
      }
    }
    if (!wasFilled) {
      saveProgress(key, 0, true);
    }
    filled.complete(true);
  }

  private void add(long character) {
    for (Key key : keysOf(character)) {
      for (boolean isListed = false; !isListed; ) {
        Optional<Document> entry = await(store.read(key));
        List<Long> holders = holdersIn(entry);
        isListed = holders.contains(character);
        if (!isListed) {
          holders.add(character);
          isListed = await(store.write(listing(key, entry, holders)));
        }
      }
    }
  }

  /** Progress never goes back, whichever Gate writes last. */
  private void saveProgress(Key key, long upTo, boolean isFilled) {
    for (boolean written = false; !written; ) {
      Optional<Document> former = await(store.read(key));
      BsonDocument known = former.map(Document::body).orElseGet(BsonDocument::new);
      long furthest = Math.max(upTo, known.getNumber("upTo", new BsonInt64(0)).longValue());
      boolean ever = isFilled || known.getBoolean("filled", BsonBoolean.FALSE).getValue();
      BsonDocument body =
          new BsonDocument("upTo", new BsonInt64(furthest))
              .append("filled", BsonBoolean.valueOf(ever));
      written =
          await(
              store.write(
                  former.isEmpty()
                      ? new Write.Insert(Document.create(key, body))
                      : former.get().save(body)));
    }
  }

  /** Those of its name as it is stored now, or none if it is gone. */
  private List<Key> keysOf(long character) {
    return await(store.read(CharacterRecord.key(new UnitId(character))))
        .map(stored -> keysOf(new CharacterRecord(stored).name()))
        .orElse(List.of());
  }

  private static List<Key> keysOf(String name) {
    return CharacterRecord.isUnnamed(name)
        ? List.of()
        : CharacterNames.likenesses(name).stream()
            .map(likeness -> likeness.substring(0, cutAt(likeness)))
            .map(likeness -> new Key(COLLECTION, likeness))
            .toList();
  }

  /** A few ligatures expand to whole phrases, and a key has a limit. */
  private static int cutAt(String text) {
    return text.offsetByCodePoints(0, Math.min(text.codePointCount(0, text.length()), 250));
  }

  private static List<Long> holdersIn(Optional<Document> entry) {
    List<Long> holders = new ArrayList<>();
    entry.ifPresent(
        found ->
            found.body().getArray(HOLDERS).forEach(id -> holders.add(id.asNumber().longValue())));
    return holders;
  }

  /**
   * The first holder's id is the epoch, so no write meant for a deleted entry hits its successor.
   */
  private static Write listing(Key key, Optional<Document> entry, List<Long> holders) {
    var body =
        new BsonDocument(HOLDERS, new BsonArray(holders.stream().map(BsonInt64::new).toList()));
    return entry.isPresent()
        ? entry.get().save(body)
        : new Write.Insert(new Document(key, holders.getFirst(), 1, 0, body));
  }
}
