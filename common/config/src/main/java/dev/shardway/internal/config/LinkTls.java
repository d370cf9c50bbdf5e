package dev.shardway.internal.config;

import java.nio.file.Path;

/**
 * What the inner links are encrypted with.
 *
 * @param authority a PEM file of those who may have issued the other end's certificate
 */
public record LinkTls(TlsFiles own, Path authority) {}
