package dev.shardway.client;

import com.google.protobuf.Message;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.G2C_TestHotfixMessage;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Ping;
import dev.shardway.proto.UnitInfo;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** A Realm and Gate on one port, with a plain answer to each message that a test may replace. */
public final class ScriptedServer implements AutoCloseable {
  public final Set<Peer> peers = ConcurrentHashMap.newKeySet();

  private final ServerSocket listener = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
  private final Map<Class<?>, BiConsumer<Peer, Message>> script = new ConcurrentHashMap<>();
  private final Queue<Message> received = new ConcurrentLinkedQueue<>();
  private final AtomicLong lastKey = new AtomicLong();

  public ScriptedServer() throws IOException {
    on(C2R_Login.class, (peer, _) -> admit(peer));
    on(
        C2G_LoginGate.class,
        (peer, login) -> {
          peer.id = login.getKey();
          peer.reply(G2C_LoginGate.newBuilder().setPlayerId(1000 + peer.id));
          peer.send(G2C_TestHotfixMessage.newBuilder().setInfo("hello").build());
        });
    on(
        C2G_EnterMap.class,
        (peer, _) -> {
          peer.send(units(peer.id));
          peer.reply(G2C_EnterMap.newBuilder().setUnitId(peer.id));
        });
    on(C2R_Ping.class, (peer, _) -> peer.reply(R2C_Ping.newBuilder()));
    on(Frame_ClickMap.class, (peer, click) -> peer.send(path(peer.id, click.getX(), click.getZ())));
    on(Actor_TransferRequest.class, (peer, _) -> peer.reply(Actor_TransferResponse.newBuilder()));
    Thread.startVirtualThread(this::accept);
  }

  /** Each stands at the origin. */
  public static M2C_CreateUnits units(long... ids) {
    M2C_CreateUnits.Builder units = M2C_CreateUnits.newBuilder();
    for (long id : ids) {
      units.addUnits(UnitInfo.newBuilder().setUnitId(id));
    }
    return units.build();
  }

  /** From the origin. */
  public static M2C_PathfindingResult path(long id, float x, float z) {
    return M2C_PathfindingResult.newBuilder().setId(id).addXs(x).addYs(0).addZs(z).build();
  }

  public <M extends Message> void on(Class<M> type, BiConsumer<Peer, M> answer) {
    script.put(type, (peer, message) -> answer.accept(peer, type.cast(message)));
  }

  public void admit(Peer peer) {
    peer.reply(R2C_Login.newBuilder().setAddress(address()).setKey(lastKey.incrementAndGet()));
  }

  public String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  public <M extends Message> List<M> received(Class<M> type) {
    return received.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    peers.forEach(Peer::close);
  }

  private void accept() {
    try {
      while (true) {
        Peer peer = new Peer(listener.accept());
        peers.add(peer);
        Thread.startVirtualThread(peer::serve);
      }
    } catch (IOException _) {
      peers.forEach(Peer::close);
    }
  }

  /** One connection. */
  public final class Peer {
    public volatile long id;

    private final Socket socket;
    private int rpcId;

    Peer(Socket socket) throws IOException {
      this.socket = socket;
      socket.setTcpNoDelay(true);
    }

    /** Answers the message that is being handled. */
    public void reply(Message.Builder reply) {
      send(reply.setField(reply.getDescriptorForType().findFieldByNumber(90), rpcId).build());
    }

    public void send(Message message) {
      send(MessageType.opcodeOf(message), message.toByteArray());
    }

    public void send(int opcode, byte[] body) {
      ByteBuffer frame = ByteBuffer.allocate(4 + body.length).order(ByteOrder.LITTLE_ENDIAN);
      write(frame.putShort((short) (2 + body.length)).putShort((short) opcode).put(body).array());
    }

    public synchronized void write(byte[] bytes) {
      try {
        socket.getOutputStream().write(bytes);
      } catch (IOException _) {
        close();
      }
    }

    public void close() {
      try {
        socket.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void serve() {
      try (socket) {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (true) {
          byte[] body = new byte[Character.reverseBytes(in.readChar()) - 2];
          MessageType type = OpcodeTable.CLIENT.find(Character.reverseBytes(in.readChar()));
          in.readFully(body);
          Message message = type.parse(body, body.length);
          if (type.hasReply()) {
            rpcId = (int) message.getField(message.getDescriptorForType().findFieldByNumber(90));
          }
          received.add(message);
          script.getOrDefault(message.getClass(), (_, _) -> {}).accept(this, message);
        }
      } catch (IOException _) {
        peers.remove(this);
      }
    }
  }
}
