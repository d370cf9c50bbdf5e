package dev.shardway.internal.map.script;

import com.google.protobuf.Message;
import dev.shardway.game.Account;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.game.Viewers;
import dev.shardway.internal.game.ActorFace;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.game.Topics;
import dev.shardway.internal.map.scene.Scene;
import dev.shardway.internal.map.unit.Avatar;
import dev.shardway.internal.map.unit.Phase;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.map.view.Broadcaster;
import dev.shardway.internal.map.view.ComponentNews;
import dev.shardway.internal.proto.M2G_Topics;
import dev.shardway.internal.proto.Unit_Told;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_ViewComplete;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A unit as a game sees it. */
final class GameUnit extends GameEntity implements dev.shardway.game.Unit, ActorFace {
  private static final Component<M2G_Topics> TOPICS =
      Component.of("shardway-topics", M2G_Topics.getDefaultInstance());
  private static final int MAX_TOPICS = 64;

  private final Unit unit;
  private final Avatar avatar;

  /** The components, shown to the owner alone, that have changed in this tick. */
  private @Nullable Set<String> ownNews;

  /** Whether a level 2 client is still to be told that its view is complete. */
  private boolean isViewFresh;

  /** What a level 1 client takes for its own speed, in centimetres a second. */
  private int toldSpeed;

  /** Whether its character went on to another scene when this unit ended. */
  private boolean hasMoved;

  GameUnit(Scene scene, SceneScript script, Unit unit, Avatar avatar) {
    super(scene, script, avatar.entity(), false);
    this.unit = unit;
    this.avatar = avatar;
  }

  void ended() {
    hasMoved = unit.phase() instanceof Phase.HandedOver;
  }

  /** Tells a session that has just attached what it does not get with the view. */
  void greet(boolean mayHaveTopics) {
    isViewFresh = protocolLevel() >= 2;
    toldSpeed = entity.level1Info().getSpeed();
    ownNews();
    noteOwnComponents();
    if (mayHaveTopics || components.has(TOPICS)) {
      unit.session().tellSession(components.get(TOPICS));
    }
  }

  /** Level 1 is shown a renamed entity anew, with its row's speed and no owner's components. */
  void followNewName() {
    if (entity.hasNewLook() && protocolLevel() == 1) {
      toldSpeed = entity.level1Info().getSpeed();
      ownNews();
      noteOwnComponents();
    }
  }

  void sendOwnNews() {
    if (ownNews != null && isCurrent()) {
      if (protocolLevel() == 1 && toldSpeed != entity.info().getSpeed()) {
        announceSpeed();
      }
      ComponentNews.pack(ComponentNews.of(entity, ownNews())).forEach(unit.session()::tellSession);
      if (isViewFresh) {
        unit.session().tellSession(M2C_ViewComplete.getDefaultInstance());
      }
    }
    isViewFresh = false;
    ownNews = null;
  }

  /** Level 1 learns a speed only with an announcement, and a client that steers needs its own. */
  private void announceSpeed() {
    toldSpeed = entity.info().getSpeed();
    unit.session().tellSession(M2C_Leave.newBuilder().addEntityIds(id().value()).build());
    long clock = scene.strand().clock().instant().toEpochMilli();
    unit.session().tellSession(Broadcaster.ownEntry(entity, scene.now(), clock));
    noteOwnComponents();
  }

  @Override
  public Unit actor() {
    return unit;
  }

  @Override
  public UnitId unitId() {
    return unit.unitId();
  }

  @Override
  public Account account() {
    return avatar.record().account();
  }

  @Override
  public int protocolLevel() {
    return unit.session().level();
  }

  @Override
  public boolean isPresent() {
    return super.isPresent() && unit.isLive();
  }

  @Override
  public void setSpeed(float speed) {
    super.setSpeed(speed);
    ownNews();
  }

  @Override
  public Duration latency() {
    unit.strand().checkHeld();
    return avatar.control().roundTrip().orElse(Duration.ZERO);
  }

  @Override
  public void see(String... layers) {
    Set<String> sight = new HashSet<>(present().sight());
    sight.addAll(List.of(layers));
    scene.space().world().setSight(entity, sight);
  }

  @Override
  public void stopSeeing(String... layers) {
    Set<String> sight = new HashSet<>(present().sight());
    List.of(layers).forEach(sight::remove);
    scene.space().world().setSight(entity, sight);
  }

  @Override
  public boolean canSee(dev.shardway.game.Entity other) {
    GameEntity seen = (GameEntity) other;
    return seen.scene == scene && held().maySee(seen.entity);
  }

  @Override
  public void push(Message message) {
    unit.strand().checkHeld();
    unit.edition().checkForClient(message);
    unit.session().push(message);
  }

  @Override
  public void join(String topic) {
    checkPresent();
    M2G_Topics joined = components.get(TOPICS);
    if (joined.getTopicsList().contains(Topics.checked(topic))) {
      return;
    }
    if (joined.getTopicsCount() == MAX_TOPICS) {
      throw new IllegalStateException("a unit may be in " + MAX_TOPICS + " topics");
    }
    setTopics(joined.toBuilder().addTopics(topic));
  }

  @Override
  public void leave(String topic) {
    checkPresent();
    List<String> joined = new ArrayList<>(components.get(TOPICS).getTopicsList());
    if (joined.remove(topic)) {
      setTopics(M2G_Topics.newBuilder().addAllTopics(joined));
    }
  }

  @Override
  public void save() {
    whilePresent(avatar::save);
  }

  @Override
  public void travel(int spawnPoint) {
    whilePresent(() -> scene.travel().toSpawnPoint(unit, spawnPoint, null));
  }

  @Override
  public void travel(Address.OfScene destination, Point at) {
    whilePresent(() -> scene.travel().toPoint(unit, SceneKey.of(destination), at));
  }

  @Override
  public void enterInstance(int spawnPoint, String key) {
    whilePresent(() -> scene.travel().toSpawnPoint(unit, spawnPoint, key));
  }

  @Override
  public String toString() {
    return unit.name();
  }

  @Override
  protected void changed(Component<?> component, boolean wasThere) {
    if (component.viewers() == Viewers.OWNER) {
      ownNews().add(component.name());
    }
    super.changed(component, wasThere);
  }

  @Override
  void touchDown() {
    avatar.control().land();
  }

  @Override
  void tellElsewhere(Message message) {
    if (hasMoved || unit.phase() instanceof Phase.HandedOver) {
      Unit_Told told = Unit_Told.newBuilder().setMessage(Packing.pack(message)).build();
      unit.tell(unit.routes().to(unit.unitId()), told);
    }
  }

  private void whilePresent(Runnable wait) {
    checkPresent();
    unit.waitUntilDone(wait);
  }

  private void setTopics(M2G_Topics.Builder topics) {
    components.set(TOPICS, topics.build());
    unit.session().tellSession(topics.build());
  }

  private void noteOwnComponents() {
    components.forEachShown(Viewers.OWNER, (name, _) -> ownNews().add(name));
  }

  /** Has {@link #sendOwnNews} called after the next tick. */
  private Set<String> ownNews() {
    if (ownNews == null) {
      ownNews = new LinkedHashSet<>();
      script.noteOwnNews(this);
    }
    return ownNews;
  }
}
