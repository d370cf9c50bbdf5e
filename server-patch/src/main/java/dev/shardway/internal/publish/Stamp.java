package dev.shardway.internal.publish;

import java.security.PrivateKey;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest is given besides its content.
 *
 * @param key signs it, if not null
 * @param dropSignature lets an unsigned release follow a signed one
 * @param number of the release, or 0 for the next
 */
public record Stamp(@Nullable PrivateKey key, boolean dropSignature, long number) {
  public static final Stamp PLAIN = new Stamp(null, false, 0);
}
