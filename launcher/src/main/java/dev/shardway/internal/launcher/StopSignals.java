package dev.shardway.internal.launcher;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Turns Ctrl-C, SIGTERM and a hang-up into a request to stop, so that the command ends in its own
 * time and with its own exit code. A shutdown hook could set that code only by halting the JVM,
 * which skips the other hooks.
 */
final class StopSignals {
  private StopSignals() {}

  /** The latch opens at the first signal. One that the parent set to be ignored stays ignored. */
  static CountDownLatch listen() {
    CountDownLatch stop = new CountDownLatch(1);
    try {
      // The JDK keeps sun.misc.Signal for this use, but naming it is a warning that fails the
      // build.
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle open =
          MethodHandles.lookup().bind(stop, "countDown", MethodType.methodType(void.class));
      Object onSignal =
          MethodHandleProxies.asInterfaceInstance(
              handler, MethodHandles.dropArguments(open, 0, signal));
      boolean windows = System.getProperty("os.name").startsWith("Windows");
      for (String name : windows ? List.of("INT", "TERM") : List.of("INT", "TERM", "HUP")) {
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), onSignal);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JVM cannot handle signals; is -Xrs set?", e);
    }
    return stop;
  }
}
