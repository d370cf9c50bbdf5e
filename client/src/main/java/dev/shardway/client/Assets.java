package dev.shardway.client;

import dev.shardway.assets.AssetSet;
import dev.shardway.assets.AssetUpdater;
import dev.shardway.assets.UpdateResult;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** A client's asset folder. Both methods block. */
record Assets(Path folder, UnaryOperator<AssetUpdater> options) {
  long release() {
    return AssetUpdater.installed(folder).map(AssetSet::release).orElse(0L);
  }

  UpdateResult update(String address) throws InterruptedException {
    AssetUpdater updater;
    try {
      updater = AssetUpdater.of(URI.create(address), folder);
    } catch (IllegalArgumentException e) {
      return new UpdateResult(
          UpdateResult.Status.UNREACHABLE,
          "the Realm gave a bad patch address: " + e.getMessage(),
          AssetUpdater.installed(folder),
          0);
    }
    return options.apply(updater).update();
  }
}
