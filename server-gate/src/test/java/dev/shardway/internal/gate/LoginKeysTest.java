package dev.shardway.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.actor.Refusal;
import org.junit.jupiter.api.Test;

class LoginKeysTest {
  private long now;
  private final LoginKeys keys = new LoginKeys(() -> now);

  @Test
  void aKeyLivesTwentySeconds() {
    long first = keys.issue("first", 0);
    long second = keys.issue("second", 0);
    now += 20_000_000_000L;
    assertThat(keys.redeem(first)).map(LoginKeys.Ticket::account).contains("first");
    now++;
    assertThat(keys.redeem(second)).isEmpty();
  }

  @Test
  void unusedKeysAreBoundedUntilTheyExpire() {
    for (int i = 0; i < LoginKeys.MAX_UNUSED; i++) {
      keys.issue("idle", 0);
    }
    assertThatThrownBy(() -> keys.issue("late", 0)).isInstanceOf(Refusal.class);
    now += 2 * LoginKeys.LIFETIME.toNanos();
    assertThat(keys.redeem(keys.issue("late", 0))).map(LoginKeys.Ticket::account).contains("late");
  }
}
