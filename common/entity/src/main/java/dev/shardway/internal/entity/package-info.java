/**
 * Components, and their stored form. A {@code Component} is immutable and shared; an entity's
 * {@code Components} belong to its scene's thread.
 */
@NullMarked
package dev.shardway.internal.entity;

import org.jspecify.annotations.NullMarked;
