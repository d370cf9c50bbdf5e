/**
 * The Realm: checks a password, and fetches a key from a Gate. Connections run on event loops,
 * logins as errands, and hashes on threads of their own.
 */
@NullMarked
package dev.shardway.internal.realm;

import org.jspecify.annotations.NullMarked;
