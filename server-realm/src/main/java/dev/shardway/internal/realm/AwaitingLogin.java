package dev.shardway.internal.realm;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.internal.connection.ClientConnection;
import dev.shardway.internal.connection.Phase;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.C2R_Login;

/** A Realm's only phase. It takes one login at a time, until the connection's deadline. */
record AwaitingLogin(ClientConnection client, Logins logins, Errands errands) implements Phase {
  @Override
  public boolean receive(MessageType type, Frame frame, int rpcId)
      throws InvalidProtocolBufferException {
    if (!(type.parse(frame.body(), frame.length()) instanceof C2R_Login login)) {
      return false;
    }
    client.enter(BUSY);
    errands.run(
        () -> logins.logIn(login.getAccount(), login.getPassword()),
        client.loop(),
        ticket -> {
          client.enter(this);
          client.reply(ticket, rpcId);
        },
        refusal -> {
          client.enter(this);
          client.refuse(type, rpcId, refusal);
        });
    return true;
  }
}
