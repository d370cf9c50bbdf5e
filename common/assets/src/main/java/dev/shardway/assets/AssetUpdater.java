package dev.shardway.assets;

import dev.shardway.internal.release.Signing;
import dev.shardway.internal.update.Installation;
import dev.shardway.internal.update.Update;
import dev.shardway.internal.update.UpdateSettings;
import java.net.URI;
import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Brings a folder to the release that a patch server or a CDN offers. Each option returns a copy.
 *
 * {@snippet :
 * UpdateResult result = AssetUpdater.of(URI.create("https://cdn.example.com/game"), folder).update();
 * if (result.isCurrent()) {
 *   result.installed().orElseThrow().mountOrder().forEach(engine::mount);
 * }
 * }
 */
public final class AssetUpdater {
  private final UpdateSettings settings;

  private AssetUpdater(UpdateSettings settings) {
    this.settings = settings;
  }

  /**
   * Updates {@code folder} from the HTTP or HTTPS address that Version.txt lies under.
   *
   * @throws IllegalArgumentException for any other kind of address
   */
  public static AssetUpdater of(URI address, Path folder) {
    return new AssetUpdater(new UpdateSettings(address, folder));
  }

  /** The active set of a folder, without asking a server or checking the files. */
  public static Optional<AssetSet> installed(Path folder) {
    return new Installation(folder).active().map(Installation.Active::describe);
  }

  /**
   * Accepts only manifests signed by this Ed25519 key, or by another that is trusted too, and none
   * older than the installed one.
   */
  public AssetUpdater trusting(String publicKeyPem) {
    PublicKey key = Signing.publicKey(publicKeyPem);
    return with(
        copy -> copy.trusted = Stream.concat(copy.trusted.stream(), Stream.of(key)).toList());
  }

  /** Installs just these paks and what they need, besides updating those already installed. */
  public AssetUpdater only(Collection<String> names) {
    return with(copy -> copy.only = List.copyOf(names));
  }

  /** Tells a listener, which is called on the update's threads, one call at a time. */
  public AssetUpdater onProgress(Consumer<UpdateProgress> listener) {
    return with(copy -> copy.listener = listener);
  }

  /** Checks installed files by size instead of by hash: quicker, but it misses other damage. */
  public AssetUpdater quickCheck() {
    return with(copy -> copy.quickCheck = true);
  }

  /** Sets how many downloads run at once: 1 to 64, and 4 by default. */
  public AssetUpdater connections(int count) {
    return with(copy -> copy.connections = within(count, 64, "connections"));
  }

  /** Sets how often in a row a request may fail: 1 to 100, and 4 by default. */
  public AssetUpdater attempts(int count) {
    return with(copy -> copy.attempts = within(count, 100, "attempts"));
  }

  /** Sets how long the server may stay silent in an attempt: an hour at most, 10 s by default. */
  public AssetUpdater timeout(Duration silence) {
    return with(
        copy ->
            copy.timeoutMillis =
                within(silence.toMillis(), 3_600_000, "the timeout in milliseconds"));
  }

  /**
   * Blocks until the update ends. A failure is a result, not an exception.
   *
   * @throws InterruptedException if it was cancelled; the next update resumes it
   */
  public UpdateResult update() throws InterruptedException {
    return new Update(settings).run();
  }

  private AssetUpdater with(Consumer<UpdateSettings> change) {
    UpdateSettings copy = settings.copy();
    change.accept(copy);
    return new AssetUpdater(copy);
  }

  private static int within(long value, int most, String what) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(what + " must be from 1 to " + most + ", not " + value);
    }
    return (int) value;
  }
}
