package dev.shardway.internal.map.unit;

import static dev.shardway.game.Entity.DETAILS;

import com.google.protobuf.ByteString;
import com.google.protobuf.Int64Value;
import com.google.protobuf.Message;
import dev.shardway.game.Component;
import dev.shardway.game.EntityId;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.G2M_ViewBudget;
import dev.shardway.internal.proto.Unit_GetWhereabouts;
import dev.shardway.internal.proto.Unit_Pushed;
import dev.shardway.internal.proto.Unit_Told;
import dev.shardway.internal.proto.Unit_Whereabouts;
import dev.shardway.internal.records.BsonBytes;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.C2M_Ack;
import dev.shardway.proto.C2M_Clock;
import dev.shardway.proto.C2M_Count;
import dev.shardway.proto.C2M_Echo;
import dev.shardway.proto.C2M_Inspect;
import dev.shardway.proto.C2M_ListLines;
import dev.shardway.proto.C2M_Probe;
import dev.shardway.proto.C2M_Steer;
import dev.shardway.proto.C2M_SwitchLine;
import dev.shardway.proto.C2M_Teleport;
import dev.shardway.proto.C2M_TestActorRequest;
import dev.shardway.proto.C2M_TestRequest;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.M2C_Clock;
import dev.shardway.proto.M2C_Count;
import dev.shardway.proto.M2C_Echo;
import dev.shardway.proto.M2C_Inspect;
import dev.shardway.proto.M2C_TestActorResponse;
import dev.shardway.proto.M2C_TestResponse;

/** The messages that every unit takes. */
final class UnitHandlers {
  private static final M2C_TestActorResponse ACTOR_RESPONSE =
      M2C_TestActorResponse.newBuilder().setInfo("actor rpc response").build();
  private static final M2C_TestResponse TEST_RESPONSE =
      M2C_TestResponse.newBuilder().setResponse("response actor rpc").build();
  private static final Component<Int64Value> ECHOES =
      Component.of("shardway-echoes", Int64Value.getDefaultInstance());
  private static final Component<Int64Value> COUNTER =
      Component.of("shardway-counter", Int64Value.getDefaultInstance()).saved();

  static final Handlers<Unit> TABLE =
      new Handlers<Unit>()
          .onMessage(Frame_ClickMap.class, (unit, click) -> unit.avatar().control().click(click))
          .onMessage(C2M_Steer.class, (unit, report) -> unit.avatar().control().steer(report))
          .onMessage(
              C2M_Probe.class,
              (unit, answer) -> unit.avatar().control().latency().answered(answer, unit.now()))
          .onMessage(C2M_Ack.class, (unit, ack) -> unit.session().acknowledge(ack))
          .onMessage(G2M_ViewBudget.class, SessionHandlers::setViewBudget)
          .onMessage(C2M_Echo.class, UnitHandlers::echo)
          .onMessage(Unit_Pushed.class, (unit, push) -> unit.session().push(push.getMessage()))
          .onMessage(Unit_Told.class, UnitHandlers::told)
          .onRequest(C2M_Clock.class, (unit, _) -> clock(unit))
          .onRequest(C2M_Inspect.class, UnitHandlers::inspect)
          .onRequest(Unit_GetWhereabouts.class, UnitHandlers::whereabouts)
          .onRequest(C2M_TestActorRequest.class, (_, _) -> ACTOR_RESPONSE)
          .onRequest(C2M_TestRequest.class, (_, _) -> TEST_RESPONSE)
          .onWaitingRequest(C2M_Count.class, UnitHandlers::count)
          .onWaitingRequest(Actor_TransferRequest.class, UnitHandlers::travel)
          .onWaitingRequest(C2M_Teleport.class, UnitHandlers::travel)
          .onWaitingRequest(C2M_SwitchLine.class, UnitHandlers::travel)
          .onWaitingRequest(C2M_ListLines.class, UnitHandlers::travel)
          .onRequestWaitingIf(G2M_Attach.class, unit -> !unit.isLive(), SessionHandlers::attach)
          .onWaitingRequest(G2M_Detach.class, SessionHandlers::detach)
          .onWaitingRequest(G2M_Leave.class, SessionHandlers::leave);

  private UnitHandlers() {}

  private static Message travel(Unit unit, Message request) {
    return unit.host().travel(unit, request);
  }

  private static M2C_Clock clock(Unit unit) {
    unit.avatar().control().latency().askedForClock(unit.now());
    return M2C_Clock.newBuilder().setClock(unit.strand().clock().instant().toEpochMilli()).build();
  }

  private static void told(Unit unit, Unit_Told told) {
    Entity entity = unit.avatar().entity();
    Packing.unpack(told.getMessage(), unit)
        .ifPresent(message -> unit.host().space().inboxes().add(entity, message));
  }

  private static M2C_Inspect inspect(Unit unit, C2M_Inspect request) {
    Entity entity =
        unit.host()
            .space()
            .world()
            .findNear(unit.avatar().entity(), new EntityId(request.getEntityId()))
            .orElseThrow(() -> new Refusal(ErrorCode.NO_SUCH_ENTITY, "no such entity is in view"));
    return M2C_Inspect.newBuilder().setDetails(entity.components().get(DETAILS)).build();
  }

  private static Unit_Whereabouts whereabouts(Unit unit, Unit_GetWhereabouts question) {
    return Unit_Whereabouts.newBuilder()
        .setScene(unit.host().summary())
        .setEntity(unit.avatar().entity().sighting(unit.now()))
        .setConnected(unit.session().isTied())
        .setComponents(
            question.getWithComponents()
                ? BsonBytes.bytesOf(unit.avatar().entity().components().copyOfAll())
                : ByteString.EMPTY)
        .build();
  }

  private static M2C_Count count(Unit unit, C2M_Count request) {
    if (!unit.host().config().development()) {
      throw new Refusal(ErrorCode.NOT_ALLOWED, "the counter needs the development settings");
    }
    Components components = unit.avatar().entity().components();
    long count = components.get(COUNTER).getValue();
    if (request.getRaise()) {
      components.set(COUNTER, Int64Value.of(++count));
      unit.avatar().save();
    }
    return M2C_Count.newBuilder().setCount(count).build();
  }

  private static void echo(Unit unit, C2M_Echo echo) {
    Components components = unit.avatar().entity().components();
    long count =
        components.update(ECHOES, before -> Int64Value.of(before.getValue() + 1)).getValue();
    unit.session().push(M2C_Echo.newBuilder().setValue(echo.getValue()).setCount(count).build());
  }
}
