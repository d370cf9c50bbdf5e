package dev.shardway.internal.launcher;

import com.google.protobuf.Message;
import dev.shardway.internal.fixtures.FreePorts;
import dev.shardway.internal.wire.MessageType;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Relays TCP to one port, and can hold a chosen message back, or swallow all bytes. */
final class Tap implements AutoCloseable {
  /** A message that waits, with all behind it on its connection, until this is closed. */
  static final class Hold implements AutoCloseable {
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final Predicate<String> wanted;
    private final boolean holdsAnswer;

    private Hold(Predicate<String> wanted, boolean holdsAnswer) {
      this.wanted = wanted;
      this.holdsAnswer = holdsAnswer;
    }

    void awaitReached() {
      LocalCluster.await(reached::isDone);
    }

    @Override
    public void close() {
      released.complete(null);
    }

    private void block() {
      reached.complete(null);
      released.join();
    }
  }

  private final int port = FreePorts.next();
  private final int serverPort;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final List<Hold> armed = new CopyOnWriteArrayList<>();
  private volatile boolean swallows;
  private ServerSocket listener;
  private Future<?> acceptor;

  Tap(int serverPort) {
    this.serverPort = serverPort;
    listen();
  }

  int port() {
    return port;
  }

  /** On an inner port: holds the next message or reply of this type. */
  Hold hold(Class<? extends Message> type) {
    int opcode = MessageType.of(type).opcode();
    // The upper half of an envelope's length, its kind (a post or a reply), and its opcode.
    String tail = "" + (char) (opcode & 0xff) + (char) (opcode >> 8);
    return arm(bytes -> bytes.contains("\0\0\0" + tail) || bytes.contains("\0\0\1" + tail), false);
  }

  /** On MongoDB's port: holds the next write of this character, which so has not applied. */
  Hold holdWrite(long character) {
    return arm(writeOf(character), false);
  }

  /** On MongoDB's port: lets the next write of this character apply, and holds its answer. */
  Hold holdAnswerToWrite(long character) {
    return arm(writeOf(character), true);
  }

  /**
   * On MongoDB's port: holds the next transaction's commit, or lets it apply and holds its answer.
   */
  Hold holdCommit(boolean letsApply) {
    return arm(bytes -> bytes.contains("commitTransaction"), letsApply);
  }

  /** From now on connections are taken and stay open, but nothing gets through. */
  void swallow() {
    swallows = true;
  }

  /** Connections that may have lost bytes are broken, as TCP never delivers past a gap. */
  void heal() {
    if (swallows) {
      List<Socket> damaged = List.copyOf(sockets);
      swallows = false;
      damaged.forEach(Tap::close);
    }
    listen();
  }

  /** Refuses connections, as the port of a dead process does. */
  void refuse() {
    close(listener);
    // The port is free only when the thread has left its call.
    LocalCluster.await(acceptor::isDone);
  }

  /** Also breaks the open connections. */
  void cut() {
    refuse();
    sockets.forEach(Tap::close);
  }

  @Override
  public void close() {
    cut();
    threads.shutdownNow();
  }

  private static Predicate<String> writeOf(long character) {
    String id = Long.toString(character);
    String field = "_id\0" + (char) (id.length() + 1) + "\0\0\0" + id + "\0";
    return bytes ->
        bytes.contains(field) && bytes.contains("characters") && bytes.contains("epoch");
  }

  private Hold arm(Predicate<String> wanted, boolean holdsAnswer) {
    Hold hold = new Hold(wanted, holdsAnswer);
    armed.add(hold);
    return hold;
  }

  private void listen() {
    if (listener == null || listener.isClosed()) {
      try {
        ServerSocket opened = new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
        listener = opened;
        acceptor = threads.submit(() -> accept(opened));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Void accept(ServerSocket from) throws IOException {
    while (true) {
      Socket client = from.accept();
      try {
        Connection connection =
            new Connection(client, new Socket(InetAddress.getLoopbackAddress(), serverPort));
        threads.submit(() -> connection.relay(client, connection.server));
        threads.submit(() -> connection.relay(connection.server, client));
      } catch (IOException _) {
        client.close();
      }
    }
  }

  private static void close(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Connection {
    private final Socket client;
    private final Socket server;
    private volatile Hold ofAnswer;
    private volatile boolean hasGap;

    Connection(Socket client, Socket server) {
      this.client = client;
      this.server = server;
    }

    Void relay(Socket from, Socket to) throws IOException {
      sockets.add(from);
      try (from;
          to) {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[1 << 16];
        for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
          if (from == client) {
            inspect(new String(buffer, 0, length, StandardCharsets.ISO_8859_1));
          } else if (ofAnswer != null) {
            ofAnswer.block();
          }
          if (swallows) {
            hasGap = true;
          } else if (hasGap) {
            return null;
          } else {
            to.getOutputStream().write(buffer, 0, length);
          }
        }
        return null;
      } finally {
        sockets.remove(from);
      }
    }

    /** On the loopback a small message comes in one piece. */
    private void inspect(String bytes) {
      for (Hold hold : List.copyOf(armed)) {
        if (hold.wanted.test(bytes) && armed.remove(hold)) {
          if (hold.holdsAnswer) {
            ofAnswer = hold;
          } else {
            hold.block();
          }
        }
      }
    }
  }
}
