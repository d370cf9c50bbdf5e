/** The opcode table, read from the options in the .proto files. Immutable, for any thread. */
@NullMarked
package dev.shardway.internal.wire;

import org.jspecify.annotations.NullMarked;
