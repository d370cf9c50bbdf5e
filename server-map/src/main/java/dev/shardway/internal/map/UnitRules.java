package dev.shardway.internal.map;

import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.entity.Component;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.C2M_TestActorRequest;
import dev.shardway.proto.C2M_TestRequest;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.M2C_TestActorResponse;
import dev.shardway.proto.M2C_TestResponse;
import java.util.ArrayList;
import java.util.List;

/** The messages that units take and the components that they have. Add to both before the start. */
public record UnitRules(Handlers<Unit> handlers, List<Component<?>> components) {
  private static final M2C_TestActorResponse ACTOR_RESPONSE =
      M2C_TestActorResponse.newBuilder().setInfo("actor rpc response").build();
  private static final M2C_TestResponse TEST_RESPONSE =
      M2C_TestResponse.newBuilder().setResponse("response actor rpc").build();

  public static UnitRules builtIn() {
    return new UnitRules(
        new Handlers<Unit>()
            .onMessage(Frame_ClickMap.class, Walking::click)
            .onRequest(C2M_TestActorRequest.class, (_, _) -> ACTOR_RESPONSE)
            .onRequest(C2M_TestRequest.class, (_, _) -> TEST_RESPONSE)
            .onWaitingRequest(Actor_TransferRequest.class, Transfers::requested)
            .onWaitingRequest(G2M_Attach.class, Unit::attach)
            .onWaitingMessage(G2M_Detach.class, Unit::detach)
            .onRequest(M2M_Arrive.class, Transfers::arrive),
        new ArrayList<>());
  }
}
