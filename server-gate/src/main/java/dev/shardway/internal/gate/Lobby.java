package dev.shardway.internal.gate;

import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.connection.ClientConnection;
import dev.shardway.internal.connection.Phase;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.records.UnitId;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2G_PlayerInfo;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.G2C_PlayerInfo;
import java.util.function.Consumer;

/** Logged in, and not in the world. */
record Lobby(Session session, Login login) implements Phase {
  @Override
  public boolean receive(MessageType type, Frame frame, int rpcId) {
    if (type.is(C2G_EnterMap.class)) {
      enterMap(type, rpcId);
      return true;
    }
    return receiveAnywhere(type, rpcId);
  }

  /** The part of the lobby that stays open to a player who is in the world. */
  boolean receiveAnywhere(MessageType type, int rpcId) {
    if (type.is(C2G_PlayerInfo.class)) {
      session.client.reply(G2C_PlayerInfo.getDefaultInstance(), rpcId);
      return true;
    }
    return false;
  }

  private void enterMap(MessageType request, int rpcId) {
    ClientConnection client = session.client;
    GateLoop gate = session.gate;
    client.enter(BUSY);
    Consumer<Refusal> refused =
        refusal -> {
          client.enter(this);
          client.refuse(request, rpcId, refusal);
        };
    gate.errands.run(
        () -> gate.reception.lastCharacter(login),
        gate.loop(),
        character ->
            session.play(login, character, link -> entered(link, character, rpcId), refused),
        refused);
  }

  private void entered(UnitLink link, UnitId character, int rpcId) {
    session.client.enter(new Playing(session, link, this));
    session.client.reply(G2C_EnterMap.newBuilder().setUnitId(character.value()).build(), rpcId);
  }
}
