package dev.shardway.internal.jmh;

import com.google.protobuf.Message;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.net.Frames;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.R2C_Login;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;

/** A level 0 player that allocates nothing once it is in the world. */
final class QuietPlayer implements AutoCloseable {
  private final SocketChannel socket;
  private final ByteBuffer in =
      ByteBuffer.allocateDirect(1 << 17).order(ByteOrder.LITTLE_ENDIAN).flip();
  private int bodyLength;

  private QuietPlayer(Address server) throws IOException {
    socket = SocketChannel.open(server.socket());
    socket.socket().setTcpNoDelay(true);
  }

  static QuietPlayer enter(Address realm, String account) throws IOException {
    R2C_Login ticket;
    try (QuietPlayer atRealm = new QuietPlayer(realm)) {
      ticket =
          R2C_Login.parseFrom(
              atRealm.call(C2R_Login.newBuilder().setAccount(account).setPassword("x").build()));
    }
    QuietPlayer player = new QuietPlayer(Address.parse(ticket.getAddress()));
    player.call(C2G_LoginGate.newBuilder().setKey(ticket.getKey()).build());
    player.call(C2G_EnterMap.getDefaultInstance());
    return player;
  }

  static ByteBuffer frameOf(Message message, int rpcId) {
    ByteBuf frame = Unpooled.buffer();
    Frames.write(frame, message, rpcId);
    return ByteBuffer.allocateDirect(frame.readableBytes()).put(frame.nioBuffer()).flip();
  }

  void send(ByteBuffer frame) throws IOException {
    socket.write(frame.rewind());
  }

  /** Reads on until that many frames with the opcode have come. */
  void await(int opcode, int count) throws IOException {
    for (int left = count; left > 0; ) {
      fill(Integer.BYTES);
      bodyLength = Short.toUnsignedInt(in.getShort()) - Short.BYTES;
      left -= Short.toUnsignedInt(in.getShort()) == opcode ? 1 : 0;
      fill(bodyLength);
      in.position(in.position() + bodyLength);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private ByteBuffer call(Message request) throws IOException {
    send(frameOf(request, 1));
    await(MessageType.opcodeOf(request) + 1, 1);
    return in.slice(in.position() - bodyLength, bodyLength);
  }

  private void fill(int bytes) throws IOException {
    while (in.remaining() < bytes) {
      if (socket.read(in.compact()) < 0) {
        throw new IOException("the server closed the connection");
      }
      in.flip();
    }
  }
}
