/**
 * The Manager: starts, watches and stops the processes of one host. All of it runs on the thread
 * that calls {@link dev.shardway.internal.manager.Manager#run}, which polls.
 */
@NullMarked
package dev.shardway.internal.manager;

import org.jspecify.annotations.NullMarked;
