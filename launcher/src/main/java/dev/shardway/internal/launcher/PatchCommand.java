package dev.shardway.internal.launcher;

import picocli.CommandLine.Command;

@Command(name = "patch", description = "Publishes, serves and fetches asset releases.")
final class PatchCommand {}
