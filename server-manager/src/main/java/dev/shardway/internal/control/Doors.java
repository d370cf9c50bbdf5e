package dev.shardway.internal.control;

import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Maintenance;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Write;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;

/** Closes the cluster to logins for maintenance, and opens it again. */
public record Doors(StoreOnDemand store) {
  private static final String USUAL_MESSAGE = "the server is closed for maintenance";
  private static final int MAX_ALLOWED = 100;

  public Optional<Maintenance> maintenance() {
    return store.read(Maintenance.KEY).map(Maintenance::of);
  }

  public CompletableFuture<Optional<Maintenance>> maintenanceSoon() {
    return store.readSoon(Maintenance.KEY).thenApply(stored -> stored.map(Maintenance::of));
  }

  /** Replaces any former message and list. */
  public Maintenance close(String message, List<String> allowed) {
    check(allowed);
    Maintenance wanted =
        new Maintenance(
            message.isBlank() ? USUAL_MESSAGE : Texts.checked("the message", message), allowed);
    BsonDocument body = wanted.toStored();
    while (true) {
      Optional<Document> stored = store.read(Maintenance.KEY);
      if (store.write(
          stored.isPresent()
              ? stored.get().save(body)
              : new Write.Insert(Document.create(Maintenance.KEY, body)))) {
        return wanted;
      }
    }
  }

  /** Says what is wrong with each name that is no account's, which may yet be registered. */
  public List<String> doubtsAbout(List<String> allowed) {
    check(allowed);
    return allowed.stream()
        .filter(name -> store.readNamed(name, AccountRecord::key).isEmpty())
        .map(
            name ->
                ownerOfCharacter(name)
                    .map(
                        owner ->
                            "\"%s\" is a character, whose account is \"%s\"".formatted(name, owner))
                    .orElse("there is no account \"" + name + "\""))
        .toList();
  }

  public void open() {
    Optional<Document> stored;
    do {
      stored = store.read(Maintenance.KEY);
    } while (stored.isPresent() && !store.write(new Write.Delete(stored.get())));
  }

  private Optional<String> ownerOfCharacter(String name) {
    return store
        .readNamed(name, CharacterRecord::nameKey)
        .flatMap(entry -> store.read(CharacterRecord.key(CharacterRecord.idIn(entry))))
        .flatMap(character -> store.read(new CharacterRecord(character).accountKey()))
        .map(account -> new AccountRecord(account).name());
  }

  private static void check(List<String> allowed) {
    if (allowed.size() > MAX_ALLOWED) {
      throw new IllegalArgumentException("at most " + MAX_ALLOWED + " accounts can be allowed in");
    }
    allowed.forEach(account -> Texts.checked("an account's name", account));
  }
}
