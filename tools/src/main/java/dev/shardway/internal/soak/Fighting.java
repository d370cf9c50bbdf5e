package dev.shardway.internal.soak;

import com.google.protobuf.Message;
import dev.shardway.client.Entity;
import dev.shardway.client.Position;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.swarm.Count;
import dev.shardway.proto.EntityKind;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.sample.proto.Bag;
import dev.shardway.sample.proto.C2M_Attack;
import dev.shardway.sample.proto.M2C_Attack;
import dev.shardway.sample.proto.M2C_Hit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Strikes a rat within reach, mostly over a border. Each dies once, and rewards its killer alone.
 */
final class Fighting extends Shopping {
  private static final float REACH = 4;
  private static final int STRIKES_OWN_ONCE_IN = 10;

  private final BorderWatch borders;
  private final Findings findings;
  private final Map<Long, Blows> blows = new ConcurrentHashMap<>();

  /** By character: the target of its last blow, if that went over a border. */
  private final Map<Long, Long> struckOverBorder = new ConcurrentHashMap<>();

  Fighting(BorderWatch borders, Findings findings) {
    this.borders = borders;
    this.findings = findings;
  }

  @Override
  protected void act(Player player, Entity self, Bag bag) throws InterruptedException {
    int line = SoakWorld.townLineOf(player.session());
    boolean takesAny = player.random.nextInt(STRIKES_OWN_ONCE_IN) == 0;
    Position at = self.position();
    List<Entity> rats =
        player.session().entities().stream()
            .filter(Fighting::isRat)
            .filter(
                rat -> Math.hypot(rat.position().x() - at.x(), rat.position().z() - at.z()) < REACH)
            .filter(rat -> takesAny || borders.isOverBorder(player.character(), line, rat))
            .toList();
    if (line != 0 && !rats.isEmpty()) {
      strike(player, line, anyOf(rats, player));
    }
  }

  /** On a network thread. */
  void saw(Player player, Session session, Message message) {
    Blows own = blowsOf(player.character());
    switch (message) {
      case M2C_EnterScene _ -> own.viewBegan();
      case M2C_Enter enter ->
          enter.getEntitiesList().forEach(each -> own.entered(each.getEntityId()));
      case M2C_Hit hit when hit.getIsFatal() -> sawDeath(player, session, hit);
      default -> {}
    }
  }

  @Override
  public void check(List<CharacterRecord> characters) {
    for (CharacterRecord character : characters) {
      String id = character.document().key().id();
      long most = blowsOf(Long.parseLong(id)).mostKills();
      long rewards = Ledger.killsOf(character);
      if (rewards > most) {
        findings.add(
            "character %s has %d rewards for at most %d kills".formatted(id, rewards, most));
      }
    }
  }

  long mostKills() {
    return blows.values().stream().mapToLong(Blows::mostKills).sum();
  }

  private Blows blowsOf(long character) {
    return blows.computeIfAbsent(character, _ -> new Blows());
  }

  private void sawDeath(Player player, Session session, M2C_Hit hit) {
    long victim = hit.getTarget();
    if (session.entity(victim).filter(entity -> !isRat(entity)).isPresent()
        || SoakWorld.townLineOf(session) == 0) {
      return;
    }
    boolean isOwnKill = session.self().filter(self -> self.id() != hit.getAttacker()).isEmpty();
    if (!blowsOf(player.character()).died(victim, isOwnKill)) {
      findings.add(player + " saw rat " + victim + " die twice");
    }
    if (isOwnKill && struckOverBorder.remove(player.character(), victim)) {
      player.count(Count.BORDER_KILLS);
    }
  }

  private void strike(Player player, int line, Entity rat) throws InterruptedException {
    struckOverBorder.remove(player.character());
    if (borders.isOverBorder(player.character(), line, rat)) {
      struckOverBorder.put(player.character(), rat.id());
    }
    Blows own = blowsOf(player.character());
    boolean isFirst = own.aim(rat.id());
    try {
      ask(player, C2M_Attack.newBuilder().setEntityId((int) rat.id()), M2C_Attack.class);
    } catch (RequestException e) {
      if (isFirst && e.code() != ErrorCode.CALL_FAILED_VALUE) {
        own.missed(rat.id());
      }
      // The rat may have died or moved on meanwhile.
      if (e.code() != ErrorCode.NO_SUCH_ENTITY_VALUE && e.code() != ErrorCode.OUT_OF_RANGE_VALUE) {
        throw e;
      }
    }
  }

  private static boolean isRat(Entity entity) {
    return entity.kind() == EntityKind.MONSTER && entity.look() == SoakWorld.RAT;
  }
}
