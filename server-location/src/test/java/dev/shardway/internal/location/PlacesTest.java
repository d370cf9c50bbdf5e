package dev.shardway.internal.location;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.proto.Whereabouts;
import org.junit.jupiter.api.Test;

class PlacesTest {
  private static final Whereabouts OLD =
      Whereabouts.newBuilder().setId(7).setInstance(100).setEpoch(1).build();
  private static final Whereabouts NEW = OLD.toBuilder().setInstance(200).setEpoch(2).build();

  private final Places places = new Places();

  @Test
  void lateNewsOfAFormerOwnerChangesNothing() {
    places.register(NEW);
    places.register(OLD);
    places.move(OLD, 0);
    places.remove(OLD);
    assertThat(places.find(7)).isEqualTo(200);
  }

  @Test
  void aMovingIdIsNowhereUntilItArrives() {
    places.register(OLD);
    places.move(OLD, 0);
    assertThat(places.find(7)).isZero();
    assertThat(places.isMoving(7)).isTrue();
    places.register(NEW);
    assertThat(places.find(7)).isEqualTo(200);
  }

  @Test
  void aMoveThatNeverEndsIsGivenUp() {
    places.register(OLD);
    places.move(OLD, 5);
    places.expireMoves(5);
    assertThat(places.isMoving(7)).isTrue();
    places.expireMoves(6);
    assertThat(places.isMoving(7)).isFalse();
    assertThat(places.find(7)).isZero();
  }
}
