package dev.shardway.internal.launcher;

import picocli.CommandLine.Command;

@Command(name = "pak", description = "Works with Unreal archives.")
final class PakCommand {}
