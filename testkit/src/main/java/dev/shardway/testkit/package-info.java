/** Tests a game in a small, real cluster whose clock is fed by hand. For the test's own thread. */
@NullMarked
package dev.shardway.testkit;

import org.jspecify.annotations.NullMarked;
