package dev.shardway.internal.map.warmup;

import dev.shardway.game.Address;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.characters.Registry;
import dev.shardway.internal.directory.Routes;
import dev.shardway.internal.store.Document;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Keeps made-up players from reaching the cluster, where real ones may have their ids. */
final class NoRoutes implements Routes {
  @Override
  public Destination to(Address address) {
    throw cutOff();
  }

  @Override
  public CompletableFuture<Optional<InstanceId>> unitAtOwner(
      Document stored, UnitId character, boolean reserve) {
    throw cutOff();
  }

  @Override
  public CompletableFuture<Optional<InstanceId>> lenderAtOwner(Document stored, Address address) {
    throw cutOff();
  }

  @Override
  public List<InstanceId> gateLoops() {
    throw cutOff();
  }

  @Override
  public Registry registry() {
    throw cutOff();
  }

  @Override
  public boolean isSearching() {
    return false;
  }

  private static UnsupportedOperationException cutOff() {
    return new UnsupportedOperationException("a practice scene is linked to nothing");
  }
}
