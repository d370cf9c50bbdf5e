/**
 * Benchmarks of real servers over real sockets. JMH's GC profiler counts all that their JVM
 * allocates.
 */
@NullMarked
package dev.shardway.internal.jmh;

import org.jspecify.annotations.NullMarked;
