package dev.shardway.internal.launcher;

import picocli.CommandLine.Command;

@Command(name = "config", description = "Works with cluster files.")
final class ConfigCommand {}
