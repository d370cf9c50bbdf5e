package dev.shardway.internal.launcher;

import dev.shardway.internal.config.Logging;
import dev.shardway.internal.files.Text;
import dev.shardway.internal.patch.PatchServer;
import dev.shardway.internal.publish.ReleaseFolder;
import dev.shardway.internal.publish.Stamp;
import dev.shardway.internal.release.Manifest;
import dev.shardway.internal.release.ReleaseFile;
import dev.shardway.internal.release.Signing;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "patch",
    description = "Publishes, serves and fetches asset releases.",
    subcommands = {PatchPublishCommand.class, PatchUpdateCommand.class})
final class PatchCommand {
  @Spec private CommandSpec spec = CommandSpec.create();

  static final class Stamping {
    @Option(
        names = "--sign",
        paramLabel = "FILE",
        description = "Signs the manifest with this Ed25519 private key.")
    @Nullable Path keyFile;

    @Option(names = "--unsigned", description = "Lets an unsigned release follow a signed one.")
    private boolean unsigned;

    @Option(
        names = "--release",
        paramLabel = "N",
        description = "The new release's number, if not the next.")
    private long number;

    Stamp stamp() throws IOException {
      return new Stamp(
          keyFile == null ? null : Signing.privateKey(Text.read(keyFile)), unsigned, number);
    }
  }

  @Command(name = "serve", description = "Serves a releases folder over HTTP until it is stopped.")
  void serve(
      @Parameters(paramLabel = "RELEASES", description = "The folder that `publish` wrote.")
          Path releases,
      @Option(
              names = "--port",
              paramLabel = "N",
              defaultValue = "8081",
              description = "Default: 8081; 0 picks a free one.")
          int port,
      @Option(
              names = "--host",
              paramLabel = "ADDRESS",
              defaultValue = "127.0.0.1",
              description = "Default: 127.0.0.1; 0.0.0.0 serves other hosts too.")
          String host)
      throws IOException, InterruptedException {
    if (!Files.isDirectory(releases)) {
      throw new IOException(releases + ": no such folder; make it with 'patch publish'");
    }
    Logging.quiet();
    try (PatchServer server = PatchServer.start(releases, new InetSocketAddress(host, port))) {
      print(
          "Serving %s at http://%s:%s/"
              .formatted(
                  releases,
                  host.contains(":") ? "[" + host + "]" : host,
                  server.address().getPort()));
      new CountDownLatch(1).await();
    }
  }

  @Command(name = "history", description = "Lists the kept releases.")
  void history(
      @Parameters(paramLabel = "RELEASES", description = "The folder that `publish` wrote.")
          Path releases)
      throws IOException, InterruptedException {
    print(
        releases,
        folder -> {
          long live = folder.live().map(Manifest::release).orElse(0L);
          return folder.history().stream()
              .map(release -> describe(release) + (release.release() == live ? " (live)" : ""))
              .toList();
        });
  }

  @Command(
      name = "rollback",
      description = "Makes an earlier release's content live, under a new number.")
  void rollback(
      @Parameters(paramLabel = "RELEASES", description = "The folder that `publish` wrote.")
          Path releases,
      @Option(
              names = "--to",
              paramLabel = "N",
              description = "The release to restore. Default: the one before.")
          long number,
      @Mixin Stamping stamping)
      throws IOException, InterruptedException {
    print(releases, folder -> List.of(describe(folder.rollBack(number, stamping.stamp()))));
  }

  @Command(
      name = "prune",
      description = "Deletes old releases, and the content that only they use.")
  void prune(
      @Parameters(paramLabel = "RELEASES", description = "The folder that `publish` wrote.")
          Path releases,
      @Option(
              names = "--keep",
              required = true,
              paramLabel = "N",
              description = "How many to keep, the live one included.")
          int keep)
      throws IOException, InterruptedException {
    print(releases, folder -> List.of("Freed " + Text.count(folder.prune(keep), "byte")));
  }

  @Command(
      name = "keygen",
      description = "Writes a new Ed25519 private key to FILE, and its public key to FILE.pub.")
  void keygen(
      @Parameters(paramLabel = "FILE", description = "Where the private key goes.") Path file)
      throws IOException, InterruptedException {
    Path publicFile = FileWork.explained(() -> Signing.writeNewKeys(file));
    print("Sign with " + file + " and keep it secret. Ship " + publicFile + " with the client.");
  }

  static String describe(ReleaseFolder.Outcome outcome) {
    return (outcome.changed() ? "Published " : "Unchanged: ") + describe(outcome.live());
  }

  private static String describe(Manifest release) {
    return "release %s, version %s, %s, %s%s"
        .formatted(
            release.release(),
            release.version(),
            Text.count(release.files().size(), "file"),
            Text.count(release.files().stream().mapToLong(ReleaseFile::size).sum(), "byte"),
            release.restores() == 0 ? "" : ", restoring release " + release.restores());
  }

  private interface Report {
    List<String> of(ReleaseFolder folder) throws IOException;
  }

  private void print(Path releases, Report report) throws IOException, InterruptedException {
    FileWork.explained(
            () -> {
              try (ReleaseFolder folder = ReleaseFolder.open(releases)) {
                return report.of(folder);
              }
            })
        .forEach(this::print);
  }

  private void print(String line) {
    spec.commandLine().getOut().println(line);
  }
}
