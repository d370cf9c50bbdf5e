package dev.shardway.internal.http;

/** Answers the requests under one first segment of the path. It may block. */
public interface Route {
  /** Throws {@link HttpError} to refuse. */
  Response answer(Request request);
}
