package dev.shardway.internal.edition;

import static dev.shardway.internal.node.Errands.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.internal.proto.GameBundle;
import dev.shardway.internal.store.AsyncStore;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonString;

/**
 * Bundles in the store, in parts, and the one document that names the current version. Writing that
 * is what commits a reload.
 */
public record StoredBundles(AsyncStore store) {
  private static final String COLLECTION = "game";
  private static final Key CURRENT = new Key(COLLECTION, "current");
  private static final int PART_BYTES = 4 << 20;

  /** What the cluster runs, as it was read. */
  public record Current(Document document) {
    public String version() {
      return document.body().getString("version").getValue();
    }

    String model() {
      return document.body().getString("model").getValue();
    }
  }

  public Optional<Current> current() {
    return await(store.read(CURRENT)).map(Current::new);
  }

  /** Returns false if the current version is no longer the one that was read. */
  public boolean makeCurrent(GameBundle bundle, Optional<Current> read) {
    BsonDocument body =
        new BsonDocument("version", new BsonString(Bundles.versionOf(bundle)))
            .append("model", new BsonString(bundle.getModel()));
    return await(
        store.write(
            read.<Write>map(former -> former.document().save(body))
                .orElseGet(() -> new Write.Insert(Document.create(CURRENT, body)))));
  }

  public void put(GameBundle bundle) {
    String version = Bundles.versionOf(bundle);
    ByteString bytes = Bundles.bytesOf(bundle);
    for (int part = 0; part <= bytes.size() / PART_BYTES; part++) {
      ByteString piece =
          bytes.substring(part * PART_BYTES, Math.min(bytes.size(), (part + 1) * PART_BYTES));
      BsonDocument body = new BsonDocument("bytes", new BsonBinary(piece.toByteArray()));
      await(store.write(new Write.Insert(Document.create(keyOf(version, part), body))));
    }
  }

  GameBundle get(String version) {
    ByteString bytes = ByteString.EMPTY;
    for (Document part : partsOf(version)) {
      bytes = bytes.concat(ByteString.copyFrom(part.body().getBinary("bytes").getData()));
    }
    String problem = "the store lacks version " + version + " of the game, or a part of it";
    try {
      GameBundle bundle = GameBundle.parseFrom(bytes);
      if (!Bundles.versionOf(bundle).equals(version)) {
        throw new IllegalStateException(problem);
      }
      return bundle;
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalStateException(problem, e);
    }
  }

  /** Removes a version, unless it is the current one. */
  public void discard(String version) {
    if (current().filter(current -> current.version().equals(version)).isEmpty()) {
      partsOf(version).reversed().forEach(part -> await(store.write(new Write.Delete(part))));
    }
  }

  void forget(Current current) {
    await(store.write(new Write.Delete(current.document())));
    discard(current.version());
  }

  private List<Document> partsOf(String version) {
    return Stream.iterate(0, part -> part + 1)
        .map(part -> await(store.read(keyOf(version, part))))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .toList();
  }

  private static Key keyOf(String version, int part) {
    return new Key(COLLECTION, version + "/" + part);
  }
}
