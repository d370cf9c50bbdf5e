/**
 * Careful file handling for assets: untrusted names, atomic writes, digests, and text as editors
 * save it. Stateless; everything blocks the calling thread.
 */
@NullMarked
package dev.shardway.internal.files;

import org.jspecify.annotations.NullMarked;
