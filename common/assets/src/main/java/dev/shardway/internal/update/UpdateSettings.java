package dev.shardway.internal.update;

import dev.shardway.assets.UpdateProgress;
import java.net.URI;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An updater's options. They are changed only on a copy that is not yet shared. */
public final class UpdateSettings {
  final URI address;
  final Path folder;
  public List<PublicKey> trusted = List.of();
  public @Nullable List<String> only;
  public Consumer<UpdateProgress> listener = _ -> {};
  public boolean quickCheck;
  public int connections = 4;
  public int attempts = 4;
  public int timeoutMillis = 10_000;

  public UpdateSettings(URI address, Path folder) {
    if (!Origin.isHttp(address)) {
      throw new IllegalArgumentException(
          "the patch address must be like http://host:port/path or https://host/path, without a"
              + " user name");
    }
    this.address = address;
    this.folder = folder;
  }

  public UpdateSettings copy() {
    UpdateSettings copy = new UpdateSettings(address, folder);
    copy.trusted = trusted;
    copy.only = only;
    copy.listener = listener;
    copy.quickCheck = quickCheck;
    copy.connections = connections;
    copy.attempts = attempts;
    copy.timeoutMillis = timeoutMillis;
    return copy;
  }
}
