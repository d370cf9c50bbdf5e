package dev.shardway.internal.actor;

import java.util.ArrayList;
import java.util.List;

/**
 * The posts that wait in one loop's mailboxes, as of the last count. Its getters are for any
 * thread.
 */
public final class WaitingMail {
  /** Only those that have queued a post since they were last found empty. */
  private final List<Mailbox> mailboxes = new ArrayList<>();

  private volatile int posts;
  private volatile long longestWait;

  public int posts() {
    return posts;
  }

  /** In nanoseconds. */
  public long longestWait() {
    return longestWait;
  }

  void list(Mailbox mailbox) {
    if (!mailbox.listed) {
      mailbox.listed = true;
      mailboxes.add(mailbox);
    }
  }

  void count(long now) {
    int total = 0;
    long longest = 0;
    for (Mailbox mailbox : mailboxes) {
      total += mailbox.posts;
      longest = Math.max(longest, mailbox.longestWait(now));
      mailbox.listed = mailbox.posts > 0;
    }
    mailboxes.removeIf(mailbox -> !mailbox.listed);
    posts = total;
    longestWait = longest;
  }
}
