package dev.shardway.internal.realm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.config.PasswordConfig;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PasswordsTest {
  @AutoClose private final Passwords passwords = new Passwords(new PasswordConfig(64, 1, 1, false));

  @Test
  void aHashIsSaltedAndHoldsItsCost() {
    String hash = passwords.hash("secret");
    assertThat(hash)
        .startsWith("$argon2id$v=19$m=64,t=1,p=1$")
        .isNotEqualTo(passwords.hash("secret"));
    try (Passwords dearer = new Passwords(new PasswordConfig(128, 2, 1, false))) {
      assertThat(dearer.matches("secret", hash)).isTrue();
      assertThat(dearer.matches("Secret", hash)).isFalse();
    }
  }

  /** A test vector of the Argon2 reference implementation. */
  @Test
  void hashesMadeElsewhereMatch() {
    String hash =
        "$argon2id$v=19$m=256,t=2,p=2$c29tZXNhbHQ$bQk8UB/VmZZF4Oo79iDXuL5/0ttZwg2f/5U52iv1cDc";
    assertThat(passwords.matches("password", hash)).isTrue();
  }

  @Test
  void anAccentMatchesHoweverItIsComposed() {
    assertThat(passwords.matches("cafe\u0301", passwords.hash("caf\u00e9"))).isTrue();
  }
}
