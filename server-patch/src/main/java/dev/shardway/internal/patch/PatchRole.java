package dev.shardway.internal.patch;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Server;
import dev.shardway.internal.release.Manifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Patch process: a {@link PatchServer} that is a member of the cluster, for Realms to name. */
public final class PatchRole implements Server {
  private static final Logger LOG = LoggerFactory.getLogger(PatchRole.class);

  private final Node node;
  private final PatchServer http;

  private PatchRole(Node node, Path releases) {
    this.node = node;
    http = PatchServer.start(releases, node.clientEndpoint().listen().socket());
    Address address = node.advertiseClientPort(http.address().getPort());
    LOG.info("Serving {} at http://{}", releases, address);
    if (!Files.exists(releases.resolve(Manifest.FILE))) {
      LOG.warn("{} has no release yet, so updates fail until `patch publish` makes one", releases);
    }
    node.serve(() -> 0);
  }

  public static PatchRole start(ClusterConfig config, ProcessConfig process) {
    Path releases = Objects.requireNonNull(process.releases(), "this role has no releases");
    if (Files.exists(releases) && !Files.isDirectory(releases)) {
      throw new IllegalArgumentException("cannot serve " + releases + ": it is not a folder");
    }
    return Node.start(config, process, node -> new PatchRole(node, releases));
  }

  @Override
  public Node node() {
    return node;
  }

  /** Leaves the cluster first, so that no Realm names a closed port. */
  @Override
  public void close() {
    node.close();
    http.close();
  }
}
