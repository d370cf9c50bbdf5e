package dev.shardway.internal.launcher;

import picocli.CommandLine.Command;

@Command(name = "nav", description = "Works with navigation meshes.")
final class NavCommand {}
