package dev.shardway.internal.gate;

import static dev.shardway.internal.node.Errands.await;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Outcome;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Scenes;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.UnitId;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;

/** The steps into the world that need the store or another process. Every method blocks. */
final class Reception {
  private static final Duration SCENE_TIMEOUT = Duration.ofSeconds(3);

  private final Node node;
  private final Scenes scenes;

  Reception(Node node) {
    this.node = node;
    scenes = new Scenes(node);
  }

  /** Makes the session the account's only one. A lost race is run again, so the newest wins. */
  Login claim(String name, InstanceId session) {
    while (true) {
      Document account = read(AccountRecord.key(name));
      Write.Update claim = account.handTo(session.value(), account.body());
      try {
        if (await(node.store().write(claim))) {
          return new Login(
              account.key(), new AccountRecord(account).id(), claim.document().epoch());
        }
      } finally {
        // Whether this claim won, lost to another or is in doubt, the former one cannot be trusted.
        if (isAlive(account.owner())) {
          node.errands()
              .tell(new InstanceId(account.owner()), Session_Replaced.getDefaultInstance());
        }
      }
    }
  }

  /** The character played last, or a new one. */
  UnitId lastCharacter(Login login) {
    AccountRecord account = current(login);
    return account.lastCharacter().orElseGet(() -> createCharacter(account));
  }

  /** The actor to attach to: in the scene that owns the character, or else in that of its map. */
  InstanceId findUnit(Login login, UnitId id) {
    current(login);
    CharacterRecord character = new CharacterRecord(read(CharacterRecord.key(id)));
    long owner = character.document().owner();
    if (isAlive(owner)) {
      Outcome<M2G_CreateUnit> atOwner = createUnit(new InstanceId(owner), id);
      if (!(atOwner instanceof Outcome.NotDelivered)) {
        return new InstanceId(atOwner.orThrow().getUnit());
      }
    }
    InstanceId scene = scenes.find(scenes.mapFor(character.map()));
    return new InstanceId(createUnit(scene, id).orThrow().getUnit());
  }

  private Outcome<M2G_CreateUnit> createUnit(InstanceId scene, UnitId id) {
    G2M_CreateUnit request = G2M_CreateUnit.newBuilder().setUnitId(id.value()).build();
    return node.errands().call(scene, request, M2G_CreateUnit.class, SCENE_TIMEOUT);
  }

  private UnitId createCharacter(AccountRecord account) {
    UnitId id = new UnitId(await(node.store().next(UnitId.COUNTER)));
    String map = node.config().maps().getFirst().name();
    List<Write> writes =
        List.of(
            account.document().save(account.adding(id)),
            new Write.Insert(CharacterRecord.create(id, account.id(), map).document()));
    if (!await(node.store().commit(writes))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the account changed meanwhile");
    }
    return id;
  }

  private AccountRecord current(Login login) {
    Document account = read(login.account());
    if (account.epoch() != login.epoch()) {
      throw new Refusal(ErrorCode.REPLACED, "a newer login holds the account");
    }
    return new AccountRecord(account);
  }

  private Document read(Key key) {
    return await(node.store().read(key))
        .orElseThrow(() -> new IllegalStateException(key + " is missing from the store"));
  }

  private boolean isAlive(long actor) {
    return node.membership().find(new InstanceId(actor).incarnation()).isPresent();
  }
}
