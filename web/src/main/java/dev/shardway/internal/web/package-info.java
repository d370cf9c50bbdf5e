/** What a web server needs to serve the browser client. For any thread. */
@NullMarked
package dev.shardway.internal.web;

import org.jspecify.annotations.NullMarked;
