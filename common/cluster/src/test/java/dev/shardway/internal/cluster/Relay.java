package dev.shardway.internal.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shardway.internal.config.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The network between one client and ZooKeeper, which a test can cut. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile boolean cut;
  private volatile boolean deaf;
  private volatile String trigger;

  Relay(Address target) throws IOException {
    Thread.startVirtualThread(
        () -> {
          while (!listener.isClosed()) {
            try {
              accept(target);
            } catch (IOException _) {
              dropConnections();
            }
          }
        });
  }

  Address address() {
    return new Address("127.0.0.1", listener.getLocalPort());
  }

  void cut() {
    cut = true;
    dropConnections();
  }

  /** Once a request holds this text, requests still arrive but replies do not. */
  void swallowRepliesAfter(String text) {
    trigger = text;
  }

  void heal() {
    dropConnections();
    cut = false;
    deaf = false;
  }

  private void accept(Address target) throws IOException {
    Socket client = listener.accept();
    sockets.add(client);
    if (cut) {
      client.close();
      return;
    }
    Socket server = new Socket(target.host(), target.port());
    Thread.startVirtualThread(() -> pump(client, server, false));
    Thread.startVirtualThread(() -> pump(server, client, true));
  }

  private void pump(Socket from, Socket to, boolean replies) {
    try (from;
        to) {
      byte[] buffer = new byte[8192];
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        String text = trigger;
        if (text != null && new String(buffer, 0, length, ISO_8859_1).contains(text)) {
          trigger = null;
          deaf = true;
        }
        if (!(replies && deaf)) {
          to.getOutputStream().write(buffer, 0, length);
        }
      }
    } catch (IOException _) {
      // Either end has closed, and now both are.
    }
  }

  private void dropConnections() {
    for (Socket socket : Set.copyOf(sockets)) {
      try (socket) {
        sockets.remove(socket);
      } catch (IOException _) {
        // It is closed all the same.
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    dropConnections();
  }
}
