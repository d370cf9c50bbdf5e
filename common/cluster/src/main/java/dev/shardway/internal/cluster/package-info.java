/**
 * Who is alive and who holds what, kept in ZooKeeper.
 *
 * <p>Any thread may call in, and only starting and closing block. Each {@link
 * dev.shardway.internal.cluster.Coordination} has one thread that talks to ZooKeeper. It also runs
 * the listeners and completes the futures, so those must not block.
 */
@NullMarked
package dev.shardway.internal.cluster;

import org.jspecify.annotations.NullMarked;
