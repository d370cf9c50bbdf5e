package dev.shardway.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.shardway.internal.cluster.Member.State;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.Role;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemberJsonTest {
  private final Random random = new Random(1);

  @Test
  void membersComeBackWholeAndCutOnesAreRefused() {
    for (int i = 0; i < 500; i++) {
      Member member =
          new Member(
              random.nextInt(),
              text(),
              pick(Role.values()),
              text(),
              random.nextLong(),
              new Address("::1", random.nextInt(65_536)),
              random.nextBoolean() ? null : new Address("gate.example", random.nextInt(65_536)),
              random.nextInt(),
              pick(State.values()),
              random.nextInt());
      byte[] data = MemberJson.encode(member);
      assertThat(MemberJson.decode(data)).isEqualTo(member);
      byte[] cut = Arrays.copyOf(data, random.nextInt(data.length));
      assertThatIllegalArgumentException().isThrownBy(() -> MemberJson.decode(cut));
    }
  }

  @Test
  void whatALaterBuildAddsIsTolerated() {
    String json =
        """
        {"zone": {"id": "other", "tags": [1]}, "incarnation": 3, "id": "map1", "role": "map",
         "host": "a", "pid": 7, "inner": "h:1", "client": null, "loops": 2, "state": "draining",
         "players": 5, "build": "2.0"}\
        """;
    assertThat(MemberJson.decode(json.getBytes(UTF_8)))
        .isEqualTo(
            new Member(
                3, "map1", Role.MAP, "a", 7, new Address("h", 1), null, 2, State.STOPPING, 5));
  }

  private <T> T pick(T[] values) {
    return values[random.nextInt(values.length)];
  }

  private String text() {
    int[] points = random.ints(random.nextInt(8), 0, 0x200).toArray();
    return new String(points, 0, points.length);
  }
}
