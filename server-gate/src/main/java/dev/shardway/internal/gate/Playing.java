package dev.shardway.internal.gate;

import dev.shardway.game.Outcome;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Caller;
import dev.shardway.internal.connection.Phase;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.Recipient;

/** In the world: messages go to the player's unit as bytes, and replies come back as bytes. */
record Playing(Session session, UnitLink link, Lobby lobby) implements Phase, Caller {
  @Override
  public boolean receive(MessageType type, Frame frame, int rpcId) {
    if (!type.isFor(Recipient.UNIT)) {
      return lobby.receiveInWorld(type, rpcId, link);
    }
    ActorLoop loop = session.loop();
    int opcode = type.opcode();
    // The unit itself answers a client that can resume, so that the answer outlives this Gate.
    if (type.hasReply() && !session.canResume()) {
      long token = (long) opcode << Integer.SIZE | Integer.toUnsignedLong(rpcId);
      loop.forward(
          session.id(),
          link.route(),
          opcode,
          frame.body(),
          frame.length(),
          this,
          token,
          Actor.DEADLINE);
    } else {
      loop.forward(session.id(), link.route(), opcode, frame.body(), frame.length());
    }
    return true;
  }

  @Override
  public void replied(long token, Envelope reply) {
    session.client.send(reply.opcode, reply.body, reply.length, (int) token);
  }

  @Override
  public void failed(long token, Outcome.Failure<?> failure) {
    int opcode = (int) (token >>> Integer.SIZE);
    session.client.refuse(opcode, (int) token, failure.code(), failure.message());
  }
}
