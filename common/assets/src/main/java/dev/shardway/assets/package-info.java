/**
 * Keeps a client's assets at the live release; start at {@link dev.shardway.assets.AssetUpdater}.
 * All types are immutable, for any thread.
 */
@NullMarked
package dev.shardway.assets;

import org.jspecify.annotations.NullMarked;
