package dev.shardway.internal.store;

import com.mongodb.CreateIndexCommitQuorum;
import com.mongodb.MongoServerException;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.CreateIndexOptions;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonString;

/**
 * Each document carries its keys beside its body, and MongoDB indexes those. A process that has not
 * declared an index writes documents without its key. MongoDB lists them under null, where each
 * query looks first, so no process needs to know what the others declare.
 */
final class MongoIndexes implements Indexes {
  static final String KEYS = "keys";

  private static final String PREFIX = "shardway-";
  private static final String GROUPS = "_in";
  private static final int STEP = 500;

  /** What MongoDB answers to a hint that names no finished index. */
  private static final int BAD_VALUE = 2;

  private final MongoStore store;
  private final Map<String, Set<Index>> declared = new ConcurrentHashMap<>();

  MongoIndexes(MongoStore store) {
    this.store = store;
  }

  /** The document as it is stored, with its keys. */
  BsonDocument stored(Document document) {
    BsonDocument keys = new BsonDocument();
    declared
        .getOrDefault(document.key().collection(), Set.of())
        .forEach(index -> keys.putAll(keysOf(index, document)));
    BsonDocument stored = MongoForm.stored(document);
    return keys.isEmpty() ? stored : stored.append(KEYS, keys);
  }

  @Override
  public void declare(Index index) {
    if (!index.isById()) {
      declared.computeIfAbsent(index.collection(), _ -> ConcurrentHashMap.newKeySet()).add(index);
    }
  }

  @Override
  public void build(Index index) {
    if (index.isById()) {
      return;
    }
    declare(index);
    // Keys are added before the index is made. Otherwise each key leaves a dead entry under null,
    // and stepping over a million of those takes minutes.
    if (!namesIn(index.collection()).contains(hintFor(index))) {
      for (List<BsonDocument> step = following(index, new BsonDocument());
          !step.isEmpty();
          step = following(index, new BsonDocument("_id", above(step.getLast())))) {
        addKeys(index, step);
      }
    }
    create(index);
    for (List<BsonDocument> step = keyless(index, STEP);
        !step.isEmpty();
        step = keyless(index, STEP)) {
      addKeys(index, step);
    }
  }

  @Override
  public List<Document> find(Range range, int limit) {
    Index index = range.index();
    checkWhole(index);
    BsonDocument order =
        new BsonDocument(keyField(index), new BsonInt32(range.isBackwards() ? -1 : 1));
    return hinted(index, () -> read(index, filterFor(range)).sort(order).limit(limit)).stream()
        .map(stored -> MongoForm.document(index.collection(), stored))
        .toList();
  }

  /** By the command, which takes less time than the driver's pipeline. */
  @Override
  public long count(Range range) {
    Index index = range.index();
    checkWhole(index);
    BsonDocument command =
        new BsonDocument("count", new BsonString(index.collection()))
            .append("query", filterFor(range))
            .append("hint", new BsonString(hintFor(index)))
            .append("readConcern", new BsonDocument("level", new BsonString("majority")));
    return store
        .call(() -> store.database().runCommand(command, BsonDocument.class))
        .getNumber("n")
        .longValue();
  }

  /** Drops those that Shardway made, so that they are built afresh. */
  void dropAll(String collection) {
    for (String name : namesIn(collection)) {
      if (name.startsWith(PREFIX)) {
        store.run(() -> store.collection(collection).dropIndex(name));
      }
    }
  }

  private List<String> namesIn(String collection) {
    return store.call(
        () ->
            store
                .collection(collection)
                .listIndexes(BsonDocument.class)
                .map(index -> index.getString("name").getValue())
                .into(new ArrayList<>()));
  }

  /** It returns at once if the index exists, and waits for it if another process is making it. */
  private void create(Index index) {
    BsonDocument fields = new BsonDocument(firstField(index), new BsonInt32(1));
    fields.put(keyField(index), new BsonInt32(1));
    MongoCollection<BsonDocument> patient =
        store.collection(index.collection()).withTimeout(0, TimeUnit.SECONDS);
    store.call(
        () ->
            patient.createIndexes(
                List.of(new IndexModel(fields, new IndexOptions().name(hintFor(index)))),
                // By default it would wait for a member that is down.
                new CreateIndexOptions().commitQuorum(CreateIndexCommitQuorum.MAJORITY)));
  }

  private List<BsonDocument> following(Index index, BsonDocument filter) {
    return store.call(
        () ->
            store
                .collection(index.collection())
                .find(filter)
                .sort(Sorts.ascending("_id"))
                .limit(STEP)
                .into(new ArrayList<>()));
  }

  private static BsonDocument above(BsonDocument stored) {
    return new BsonDocument("$gt", stored.get("_id"));
  }

  private void checkWhole(Index index) {
    if (!index.isById() && !keyless(index, 1).isEmpty()) {
      throw new IndexNotReadyException(index);
    }
  }

  private List<BsonDocument> keyless(Index index, int limit) {
    return hinted(
        index, () -> read(index, new BsonDocument(firstField(index), BsonNull.VALUE)).limit(limit));
  }

  /** A document that has changed since it was read is left for the next round. */
  void addKeys(Index index, List<BsonDocument> documents) {
    List<UpdateOneModel<BsonDocument>> updates = new ArrayList<>();
    for (BsonDocument stored : documents) {
      if (stored.getDocument(KEYS, new BsonDocument()).isString(index.name())) {
        continue;
      }
      Document document = MongoForm.document(index.collection(), stored);
      BsonDocument keys = new BsonDocument();
      keysOf(index, document).forEach((name, key) -> keys.put(KEYS + "." + name, key));
      updates.add(
          new UpdateOneModel<>(
              // Filtered on the body, since a document that is deleted and made again repeats its
              // revisions.
              new BsonDocument("_id", stored.get("_id"))
                  .append("body", new BsonDocument("$eq", document.body())),
              new BsonDocument("$set", keys)));
    }
    if (!updates.isEmpty()) {
      BulkWriteOptions unordered = new BulkWriteOptions().ordered(false);
      store.call(() -> store.collection(index.collection()).bulkWrite(updates, unordered));
    }
  }

  private FindIterable<BsonDocument> read(Index index, BsonDocument filter) {
    return store.collection(index.collection()).find(filter).hintString(hintFor(index));
  }

  private List<BsonDocument> hinted(Index index, Supplier<FindIterable<BsonDocument>> query) {
    return store.call(
        () -> {
          try {
            return query.get().into(new ArrayList<>());
          } catch (MongoServerException e) {
            throw e.getCode() == BAD_VALUE ? new IndexNotReadyException(index) : e;
          }
        });
  }

  private static BsonDocument keysOf(Index index, Document document) {
    BsonDocument keys = new BsonDocument(index.name(), new BsonString(index.keyOf(document)));
    if (index.isGrouped()) {
      List<String> groups = index.groupsOf(document);
      // MongoDB would list an empty array beside null.
      List<String> listed = groups.isEmpty() ? List.of("") : groups;
      keys.put(index.name() + GROUPS, new BsonArray(listed.stream().map(BsonString::new).toList()));
    }
    return keys;
  }

  private static BsonDocument filterFor(Range range) {
    BsonDocument bounds = new BsonDocument("$gte", new BsonString(range.from()));
    if (range.to() != null) {
      bounds.put("$lt", new BsonString(range.to()));
    }
    BsonDocument filter = new BsonDocument(keyField(range.index()), bounds);
    return range.index().isGrouped()
        ? filter.append(firstField(range.index()), new BsonString(range.group()))
        : filter;
  }

  private static String keyField(Index index) {
    return index.isById() ? "_id" : KEYS + "." + index.name();
  }

  private static String firstField(Index index) {
    return keyField(index) + (index.isGrouped() ? GROUPS : "");
  }

  private static String hintFor(Index index) {
    return index.isById() ? "_id_" : PREFIX + index.name();
  }
}
