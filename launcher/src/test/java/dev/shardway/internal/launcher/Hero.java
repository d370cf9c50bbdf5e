package dev.shardway.internal.launcher;

import com.google.protobuf.Message;
import dev.shardway.internal.config.Address;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.C2G_CreateCharacter;
import dev.shardway.proto.C2G_EnterGame;
import dev.shardway.proto.C2G_LeaveGame;
import dev.shardway.proto.C2G_ListCharacters;
import dev.shardway.proto.C2M_ListLines;
import dev.shardway.proto.C2M_Steer;
import dev.shardway.proto.C2M_SwitchLine;
import dev.shardway.proto.C2M_Teleport;
import dev.shardway.proto.CharacterSummary;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.G2C_CreateCharacter;
import dev.shardway.proto.G2C_EnterGame;
import dev.shardway.proto.G2C_LeaveGame;
import dev.shardway.proto.G2C_ListCharacters;
import dev.shardway.proto.LineInfo;
import dev.shardway.proto.M2C_ListLines;
import dev.shardway.proto.M2C_SwitchLine;
import dev.shardway.proto.M2C_Teleport;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.SceneInfo;
import dev.shardway.proto.SteerEvent;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;

/** A level 1 player, in few words. */
final class Hero implements AutoCloseable {
  static final int TO_DUNGEON = 1;
  static final int TO_FIELD = 2;
  static final int DUNGEON_TO_TOWN = 3;

  final String account;
  final Wire wire;
  final Level1View view;
  long id;

  Hero(Address realm, String account) {
    this(account, ticket(realm, account));
  }

  Hero(String account, R2C_Login ticket) {
    this(account, Wire.loggedIn(ticket));
  }

  Hero(String account, Wire wire) {
    this.account = account;
    this.wire = wire;
    view = wire.view;
  }

  static R2C_Login ticket(Address realm, String account) {
    return Wire.ticket(realm, account, "111111", 1);
  }

  static Hero atList(Address realm) {
    return new Hero(realm, Wire.newAccount());
  }

  static Hero playing(Address realm) {
    Hero hero = atList(realm);
    return hero.enter(hero.create());
  }

  static String newName() {
    return "n" + Wire.newAccount().replace("-", "").substring(0, 12);
  }

  static C2G_CreateCharacter creation(String name) {
    return C2G_CreateCharacter.newBuilder().setName(name).setClassId(2).build();
  }

  static C2G_EnterGame entry(long character) {
    return C2G_EnterGame.newBuilder().setCharacterId(character).build();
  }

  long create() {
    return wire.call(creation(newName()), G2C_CreateCharacter.class).getCharacter().getId();
  }

  List<CharacterSummary> list() {
    return wire.call(C2G_ListCharacters.getDefaultInstance(), G2C_ListCharacters.class)
        .getCharactersList();
  }

  Hero enter(long character) {
    wire.call(entry(character), G2C_EnterGame.class);
    id = character;
    see(id);
    return this;
  }

  void leave() {
    wire.call(C2G_LeaveGame.getDefaultInstance(), G2C_LeaveGame.class);
  }

  EntityInfo see(long character) {
    wire.until(() -> !view.ofCharacter(character).isEmpty());
    return view.ofCharacter(character).getFirst();
  }

  void seeGone(long character) {
    wire.until(() -> view.ofCharacter(character).isEmpty());
  }

  /** In centimetres. */
  void steer(int x, int z) {
    wire.send(report(x, z, view.scene.getStamp()));
  }

  static C2M_Steer report(int x, int z, int stamp) {
    return C2M_Steer.newBuilder()
        .setX(x)
        .setZ(z)
        .setHeading(90)
        .setSpeed(500)
        .setEvent(SteerEvent.FORWARD)
        .setStamp(stamp)
        .build();
  }

  int tryTeleport(int teleporter, String key) {
    return travel(
        C2M_Teleport.newBuilder().setTeleporterId(teleporter).setInstanceKey(key).build(),
        M2C_Teleport.class);
  }

  /** Walks there, and tries until it is near enough. */
  void teleportAt(float x, float z, int teleporter, String key) {
    wire.click(x, z);
    Awaitility.await()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(30))
        .until(() -> tryTeleport(teleporter, key) == 0);
  }

  int trySwitch(int line) {
    return travel(C2M_SwitchLine.newBuilder().setLine(line).build(), M2C_SwitchLine.class);
  }

  int tryTransfer(int mapIndex) {
    return travel(
        Actor_TransferRequest.newBuilder().setMapIndex(mapIndex).build(),
        Actor_TransferResponse.class);
  }

  List<LineInfo> lines() {
    return wire.call(C2M_ListLines.getDefaultInstance(), M2C_ListLines.class).getLinesList();
  }

  SceneInfo scene() {
    return view.scene.getScene();
  }

  @Override
  public void close() {
    wire.close();
  }

  /** Returns the error, after the new scene's first view if there is none. */
  private int travel(Message request, Class<? extends Message> reply) {
    int before = view.scenesEntered;
    int error = (int) Wire.field(wire.attempt(request, reply), 91);
    if (error == 0) {
      wire.until(() -> view.scenesEntered > before);
      see(id);
    }
    return error;
  }
}
