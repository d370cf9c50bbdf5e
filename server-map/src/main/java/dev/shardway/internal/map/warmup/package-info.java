/**
 * Practice moves of a made-up scene, which get the code of a hand-over compiled before any player
 * stands still for it. They run on an event loop of their own, which is linked to nothing.
 */
@NullMarked
package dev.shardway.internal.map.warmup;

import org.jspecify.annotations.NullMarked;
