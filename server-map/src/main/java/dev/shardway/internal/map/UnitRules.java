package dev.shardway.internal.map;

import static dev.shardway.game.Entity.DETAILS;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.game.EntityId;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.proto.Character_Borrow;
import dev.shardway.internal.proto.Character_Return;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.Unit_GetWhereabouts;
import dev.shardway.internal.world.Entity;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.C2M_Ack;
import dev.shardway.proto.C2M_Clock;
import dev.shardway.proto.C2M_Count;
import dev.shardway.proto.C2M_Echo;
import dev.shardway.proto.C2M_Inspect;
import dev.shardway.proto.C2M_ListLines;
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
final class UnitRules {
  private static final M2C_TestActorResponse ACTOR_RESPONSE =
      M2C_TestActorResponse.newBuilder().setInfo("actor rpc response").build();
  private static final M2C_TestResponse TEST_RESPONSE =
      M2C_TestResponse.newBuilder().setResponse("response actor rpc").build();
  private static final Component<Int64Value> ECHOES =
      Component.of("shardway-echoes", Int64Value.getDefaultInstance());
  private static final Component<Int64Value> COUNTER =
      Component.of("shardway-counter", Int64Value.getDefaultInstance()).saved();

  static final Handlers<Unit> HANDLERS =
      new Handlers<Unit>()
          .onMessage(Frame_ClickMap.class, (unit, click) -> unit.avatar().control.click(click))
          .onMessage(C2M_Steer.class, (unit, report) -> unit.avatar().control.steer(report))
          .onMessage(C2M_Ack.class, (unit, ack) -> unit.tether.acknowledge(ack))
          .onMessage(C2M_Echo.class, UnitRules::echo)
          .onRequest(
              C2M_Clock.class,
              (unit, _) ->
                  M2C_Clock.newBuilder().setClock(unit.scene.process.clock(unit.now())).build())
          .onRequest(C2M_Inspect.class, UnitRules::inspect)
          .onRequest(Unit_GetWhereabouts.class, (unit, _) -> Inspection.whereabouts(unit))
          .onRequest(C2M_TestActorRequest.class, (_, _) -> ACTOR_RESPONSE)
          .onRequest(C2M_TestRequest.class, (_, _) -> TEST_RESPONSE)
          .onWaitingRequest(C2M_Count.class, UnitRules::count)
          .onWaitingRequest(Actor_TransferRequest.class, Travel::toMap)
          .onWaitingRequest(C2M_Teleport.class, Travel::teleport)
          .onWaitingRequest(C2M_SwitchLine.class, Travel::switchLine)
          .onWaitingRequest(C2M_ListLines.class, (unit, _) -> Travel.listLines(unit))
          .onWaitingRequest(G2M_Attach.class, Unit::attach)
          .onWaitingMessage(G2M_Detach.class, Unit::detach)
          .onWaitingRequest(G2M_Leave.class, Unit::leaveGame)
          .onWaitingRequest(M2M_Arrive.class, Transfers::arrive)
          .onWaitingRequest(Character_Borrow.class, (unit, request) -> unit.lender().lend(request))
          .onMessage(Character_Return.class, (unit, message) -> unit.lender().takeBack(message));

  private UnitRules() {}

  private static M2C_Inspect inspect(Unit unit, C2M_Inspect request) {
    Entity entity =
        unit.scene
            .world
            .findNear(unit.avatar().entity, new EntityId(request.getEntityId()))
            .orElseThrow(() -> new Refusal(ErrorCode.NO_SUCH_ENTITY, "no such entity is in view"));
    return M2C_Inspect.newBuilder().setDetails(entity.components().get(DETAILS)).build();
  }

  private static M2C_Count count(Unit unit, C2M_Count request) {
    if (!unit.scene.process.node().config().development()) {
      throw new Refusal(ErrorCode.NOT_ALLOWED, "the counter needs the development settings");
    }
    long count = unit.components().get(COUNTER).getValue();
    if (request.getRaise()) {
      unit.components().set(COUNTER, Int64Value.of(++count));
      unit.avatar().save();
    }
    return M2C_Count.newBuilder().setCount(count).build();
  }

  private static void echo(Unit unit, C2M_Echo echo) {
    long count =
        unit.components().update(ECHOES, before -> Int64Value.of(before.getValue() + 1)).getValue();
    unit.tether.push(M2C_Echo.newBuilder().setValue(echo.getValue()).setCount(count).build());
  }
}
