/**
 * Unreal Engine's file formats: .pak archives and the import table of a package. All input is
 * untrusted. Calls block their thread, and a reader belongs to one thread at a time.
 */
@NullMarked
package dev.shardway.internal.unreal;

import org.jspecify.annotations.NullMarked;
