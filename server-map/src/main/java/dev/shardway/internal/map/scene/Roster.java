package dev.shardway.internal.map.scene;

import com.google.protobuf.Message;
import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.unit.Avatar;
import dev.shardway.internal.map.unit.Phase;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.map.unit.UnitEvents;
import dev.shardway.internal.map.unit.UnitHost;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.SceneInfo;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scene's units, and who is admitted. */
public final class Roster implements UnitHost {
  private final InstanceId id;
  private final SceneKey key;
  private final SceneServices services;
  private final SceneActor game;
  private final Space space;
  private final Ground ground;
  private final Survey survey;
  private final Travel travel;
  private final UnitEvents events;
  private final Map<UnitId, Unit> units = new HashMap<>();

  /** Those that are handed over. Their characters may be back before they have ended. */
  private final Set<Unit> departing = new HashSet<>();

  private Consumer<Unit> entries = _ -> {};
  private Runnable changes = () -> {};
  private Consumer<Duration> resumedViews = _ -> {};
  private BiFunction<PackedCrossing, Entity, List<Message>> missedBroadcasts = (_, _) -> List.of();
  private @Nullable String whyClosed = "the scene is not open yet";

  Roster(
      InstanceId id,
      SceneKey key,
      SceneServices services,
      SceneActor game,
      Space space,
      Ground ground,
      Survey survey,
      Travel travel,
      UnitEvents events) {
    this.id = id;
    this.key = key;
    this.services = services;
    this.game = game;
    this.space = space;
    this.ground = ground;
    this.survey = survey;
    this.travel = travel;
    this.events = events;
  }

  /** The seats that are kept included. */
  public Collection<Unit> units() {
    return Collections.unmodifiableCollection(units.values());
  }

  public Optional<Unit> unit(UnitId character) {
    return Optional.ofNullable(units.get(character));
  }

  boolean isEmpty() {
    return units.isEmpty() && departing.isEmpty();
  }

  /** The listener hears when a unit has come or gone. */
  void onChange(Runnable listener) {
    changes = listener;
  }

  /** The listener hears of each unit that gets its character from now on. */
  void onEntry(Consumer<Unit> listener) {
    entries = listener;
  }

  /** The function answers {@link #broadcastsSince}. */
  void onCrossing(BiFunction<PackedCrossing, Entity, List<Message>> missed) {
    missedBroadcasts = missed;
  }

  @Override
  public List<Message> broadcastsSince(PackedCrossing crossing, Entity entity) {
    return missedBroadcasts.apply(crossing, entity);
  }

  /** The listener hears of each {@link #viewResumed}. */
  void onViewResumed(Consumer<Duration> listener) {
    resumedViews = listener;
  }

  @Override
  public void viewResumed(Duration gap) {
    resumedViews.accept(gap);
  }

  boolean isOpen() {
    return whyClosed == null;
  }

  void open() {
    whyClosed = null;
  }

  void close(String why) {
    whyClosed = why;
  }

  /** {@code isOwed}: the store names this scene as the owner, so it must make room. */
  Unit admit(UnitId character, boolean isOwed) {
    if (!units.containsKey(character)) {
      checkOpen();
      int capacity = config().world().lineCapacity();
      if (capacity > 0 && units.size() >= capacity && !isOwed) {
        throw new Refusal(ErrorCode.SCENE_FULL, "there is no room there");
      }
    }
    Unit unit = seat(character);
    unit.renewSeat();
    return unit;
  }

  Unit seat(UnitId character) {
    Unit unit = units.get(character);
    if (unit == null) {
      unit = new Unit(game.strand(), services.home(), game.edition(), character, this, events);
      units.put(character, unit);
      changes.run();
    }
    return unit;
  }

  @Override
  public void changed(Unit unit, Phase former) {
    long character = unit.unitId().value();
    switch (unit.phase()) {
      case Phase.Live(Avatar avatar) when !(former instanceof Phase.Holding) -> {
        services.census().add(unit);
        services.residents().register(character, unit.id(), avatar.lease().epoch());
        entries.accept(unit);
      }
      case Phase.HandedOver _ -> {
        units.remove(unit.unitId(), unit);
        departing.add(unit);
        services.census().remove(unit);
        services.residents().move(character, unit.id());
      }
      case Phase.Gone _ -> {
        units.remove(unit.unitId(), unit);
        departing.remove(unit);
        if (services.census().remove(unit)) {
          services.residents().remove(character, unit.id());
        }
        changes.run();
      }
      default -> {}
    }
  }

  @Override
  public void checkOpen() {
    if (whyClosed != null) {
      throw new Refusal(ErrorCode.UNAVAILABLE, whyClosed);
    }
  }

  @Override
  public Optional<Point> entranceFor(CharacterRecord character) {
    Place place = key.isInstance() ? character.place() : services.placement().outside(character);
    boolean isHere =
        key.isInstance() ? place.scene().equals(key) : place.scene().map() == key.map();
    return isHere ? Optional.of(ground.pointOf(place)) : Optional.empty();
  }

  @Override
  public EntityInfo.Builder dress(UnitId unit, CharacterRecord character, Components components) {
    return ground.dress(unit, character, components);
  }

  @Override
  public Message travel(Unit unit, Message request) {
    return travel.answer(unit, request);
  }

  @Override
  public SceneInfo info() {
    return SceneInfo.newBuilder()
        .setMapId(key.map())
        .setMapName(ground.row().name())
        .setLine(key.line())
        .setRegionSize(ground.regionSize())
        .build();
  }

  @Override
  public InstanceId id() {
    return id;
  }

  @Override
  public SceneKey key() {
    return key;
  }

  @Override
  public SceneSummary summary() {
    return survey.summary();
  }

  @Override
  public Space space() {
    return space;
  }

  @Override
  public ClusterConfig config() {
    return services.config();
  }
}
