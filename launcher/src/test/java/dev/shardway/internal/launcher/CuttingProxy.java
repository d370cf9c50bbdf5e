package dev.shardway.internal.launcher;

import com.google.protobuf.Message;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Resume;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** A network between clients and a cluster, which can break in the middle of a chosen frame. */
final class CuttingProxy implements AutoCloseable {
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Map<String, String> fronts = new ConcurrentHashMap<>();
  private final Queue<ServerSocket> listeners = new ConcurrentLinkedQueue<>();
  private Predicate<Message> cuts = _ -> false;

  /** The test is asked about one frame at a time, of either direction. */
  synchronized void cutAt(Predicate<Message> cuts) {
    this.cuts = cuts;
  }

  /** The address that leads to this server. A Realm's replies name a Gate by it, too. */
  String frontOf(String server) {
    return server.isEmpty() ? "" : fronts.computeIfAbsent(server, this::listen);
  }

  @Override
  public void close() throws IOException {
    for (ServerSocket listener : listeners) {
      listener.close();
    }
    threads.shutdownNow();
  }

  private String listen(String server) {
    try {
      ServerSocket listener = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
      listeners.add(listener);
      threads.submit(() -> accept(listener, Address.parse(server)));
      return "127.0.0.1:" + listener.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Void accept(ServerSocket listener, Address address) throws IOException {
    while (true) {
      Socket client = listener.accept();
      try {
        Socket server = new Socket(address.host(), address.port());
        threads.submit(() -> relay(client, server));
        threads.submit(() -> relay(server, client));
      } catch (IOException _) {
        client.close();
      }
    }
  }

  private Void relay(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(from.getInputStream());
      while (true) {
        byte[] body = new byte[Character.reverseBytes(in.readChar()) - 2];
        MessageType type = OpcodeTable.CLIENT.find(Character.reverseBytes(in.readChar()));
        in.readFully(body);
        Message message = type.parse(body, body.length);
        byte[] frame = frameOf(redirected(message));
        boolean cut = isCut(message);
        to.getOutputStream().write(frame, 0, cut ? frame.length / 2 : frame.length);
        if (cut) {
          return null;
        }
      }
    }
  }

  private synchronized boolean isCut(Message message) {
    return cuts.test(message);
  }

  private Message redirected(Message message) {
    return switch (message) {
      case R2C_Login reply -> reply.toBuilder().setAddress(frontOf(reply.getAddress())).build();
      case R2C_Resume reply -> reply.toBuilder().setAddress(frontOf(reply.getAddress())).build();
      default -> message;
    };
  }

  private static byte[] frameOf(Message message) {
    byte[] body = message.toByteArray();
    return ByteBuffer.allocate(4 + body.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putShort((short) (2 + body.length))
        .putShort((short) MessageType.opcodeOf(message))
        .put(body)
        .array();
  }
}
