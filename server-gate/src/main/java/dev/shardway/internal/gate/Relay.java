package dev.shardway.internal.gate;

import dev.shardway.game.Outcome;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Caller;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.wire.MessageType;

/** Passes a client's messages to an actor as bytes, and the replies back as bytes. */
record Relay(Session session) implements Caller {
  void send(Destination to, MessageType type, Frame frame) {
    session.loop().forward(session.id(), to, type.opcode(), frame.body(), frame.length());
  }

  void ask(Destination to, MessageType type, Frame frame, int rpcId) {
    long token = (long) type.opcode() << Integer.SIZE | Integer.toUnsignedLong(rpcId);
    session
        .loop()
        .forward(
            session.id(),
            to,
            type.opcode(),
            frame.body(),
            frame.length(),
            this,
            token,
            Actor.DEADLINE);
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
