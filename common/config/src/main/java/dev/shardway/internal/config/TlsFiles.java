package dev.shardway.internal.config;

import java.nio.file.Path;

/** PEM files, which need exist only where a Realm or a Gate runs. */
public record TlsFiles(Path certificate, Path key) {}
