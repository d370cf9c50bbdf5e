package dev.shardway.internal.config;

import java.nio.file.Path;

/** PEM files, which need exist only on the machines that use them. */
public record TlsFiles(Path certificate, Path key) {}
