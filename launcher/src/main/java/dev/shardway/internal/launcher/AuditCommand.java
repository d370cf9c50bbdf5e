package dev.shardway.internal.launcher;

import dev.shardway.game.UnitId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.custody.AuditLog;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Names;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.IndexNotReadyException;
import dev.shardway.internal.store.Range;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import java.util.List;
import java.util.concurrent.Callable;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "audit",
    description = "Prints a character's exchanges as lines of JSON, the newest first.",
    showDefaultValues = true)
final class AuditCommand implements Callable<Integer> {
  private static final int PAGE = 100;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ClusterOptions cluster = new ClusterOptions();

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "The character's name.")
  private @Nullable String name;

  @Option(names = "--id", paramLabel = "ID", description = "Its id, as for a deleted character.")
  private @Nullable Long id;

  @Option(names = "--limit", paramLabel = "N", description = "The most to print.")
  private int limit = 100;

  @Override
  public Integer call() {
    if ((name == null) == (id == null) || limit < 1) {
      throw new ParameterException(
          spec.commandLine(), "Give either NAME or --id, and a --limit of 1 or more");
    }
    Logging.quiet();
    ClusterConfig config = cluster.readRunning();
    try (Store store = Stores.open(config.store().uri())) {
      Range all = AuditLog.of(id != null ? new UnitId(id) : named(store, String.valueOf(name)));
      Range rest = all;
      for (int left = limit; left > 0; left -= PAGE) {
        List<Document> page = find(store, rest, Math.min(left, PAGE));
        page.forEach(this::print);
        if (page.size() < PAGE) {
          break;
        }
        rest = all.after(all.cursorAt(page.getLast()));
      }
    }
    return 0;
  }

  private static UnitId named(Store store, String name) {
    return Names.keyIfAny(name, CharacterRecord::nameKey)
        .flatMap(store::read)
        .map(CharacterRecord::idIn)
        .orElseThrow(() -> new IllegalArgumentException("no character has the name " + name));
  }

  private static List<Document> find(Store store, Range range, int limit) {
    try {
      return store.indexes().find(range, limit);
    } catch (IndexNotReadyException _) {
      store.indexes().build(range.index());
      return store.indexes().find(range, limit);
    }
  }

  private void print(Document entry) {
    BsonDocument line = new BsonDocument("key", new BsonString(entry.key().id()));
    line.putAll(entry.body());
    spec.commandLine().getOut().println(line.toJson());
  }
}
