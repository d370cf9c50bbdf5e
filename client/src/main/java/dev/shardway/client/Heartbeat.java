package dev.shardway.client;

/** Decides, at each beat of a slow timer, whether a connection needs a ping or has gone silent. */
final class Heartbeat {
  private static final int BEATS_UNHEARD = 2;

  /** A Gate ends a session after six. */
  private static final int BEATS_UNSAID = 3;

  enum Verdict {
    FINE,
    PING,
    SILENT
  }

  private int unheard;
  private int unsaid;
  private boolean awaitsSign;

  void heard() {
    unheard = 0;
    awaitsSign = false;
  }

  void said() {
    unsaid = 0;
  }

  Verdict beat() {
    if (awaitsSign) {
      return Verdict.SILENT;
    }
    unheard++;
    unsaid++;
    awaitsSign = unheard >= BEATS_UNHEARD || unsaid >= BEATS_UNSAID;
    return awaitsSign ? Verdict.PING : Verdict.FINE;
  }
}
