package dev.shardway.internal.link;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/** Relays connections to one address, and cuts each after a number of bytes in either direction. */
public final class BreakingProxy implements AutoCloseable {
  public final AtomicInteger connections = new AtomicInteger();

  /** Connections up to this number stay open, but carry nothing more. */
  volatile int mutedUpTo;

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  public BreakingProxy(InetSocketAddress target, IntSupplier bytesThere, IntSupplier bytesBack)
      throws IOException {
    Thread.startVirtualThread(
        () -> {
          try (listener) {
            while (true) {
              Socket near = listener.accept();
              Socket far = new Socket(target.getAddress(), target.getPort());
              int number = connections.incrementAndGet();
              relay(number, near, far, bytesThere.getAsInt());
              relay(number, far, near, bytesBack.getAsInt());
            }
          } catch (IOException _) {
            // The test is over.
          }
        });
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void relay(int number, Socket from, Socket to, int allowance) {
    Thread.startVirtualThread(
        () -> {
          try (from;
              to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[8192];
            for (int left = allowance; left > 0; ) {
              int count = from.getInputStream().read(buffer, 0, Math.min(left, buffer.length));
              if (count < 0) {
                return;
              }
              to.getOutputStream().write(buffer, 0, number <= mutedUpTo ? 0 : count);
              left -= count;
            }
          } catch (IOException _) {
            // The other direction was cut.
          }
        });
  }
}
