package dev.shardway.internal.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Relays TCP to MongoDB, and can hold each write command back for a while. */
final class SlowProxy implements AutoCloseable {
  volatile Duration writeDelay = Duration.ZERO;

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  SlowProxy(int serverPort) throws IOException {
    threads.submit(() -> accept(serverPort));
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private Void accept(int serverPort) throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
      threads.submit(() -> relay(client, server, true));
      threads.submit(() -> relay(server, client, false));
    }
  }

  private Void relay(Socket from, Socket to, boolean isCommand)
      throws IOException, InterruptedException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
        if (isCommand
            && new String(buffer, 0, length, StandardCharsets.ISO_8859_1).contains("\2update\0")) {
          Thread.sleep(writeDelay);
        }
        to.getOutputStream().write(buffer, 0, length);
      }
    }
    return null;
  }
}
