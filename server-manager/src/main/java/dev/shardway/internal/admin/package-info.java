/**
 * The admin API, the dashboard and the public pages, as a Manager or {@code dev} serves them. It is
 * blocking code, on the virtual thread of a request.
 */
@NullMarked
package dev.shardway.internal.admin;

import org.jspecify.annotations.NullMarked;
