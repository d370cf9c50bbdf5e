package dev.shardway.internal.gate;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.internal.connection.Phase;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.Recipient;

/** In the world: messages go to the player's unit, unparsed. */
record Playing(Session session, UnitLink link, Lobby lobby) implements Phase {
  @Override
  public boolean receive(MessageType type, Frame frame, int rpcId)
      throws InvalidProtocolBufferException {
    if (!type.isFor(Recipient.UNIT)) {
      return type.isOfGame()
          ? session.giveToGame(type, frame, rpcId)
          : lobby.receiveInWorld(type, rpcId, link);
    }
    // The unit itself answers a client that can resume, so that the answer outlives this Gate.
    if (type.hasReply() && !session.canResume()) {
      session.relay.ask(link.route(), type, frame, rpcId);
    } else {
      session.relay.send(link.route(), type, frame);
    }
    return true;
  }
}
