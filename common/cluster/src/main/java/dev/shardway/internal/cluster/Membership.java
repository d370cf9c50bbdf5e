package dev.shardway.internal.cluster;

import dev.shardway.game.Refusal;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.wire.Build;
import dev.shardway.proto.ErrorCode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The processes of the cluster. Look-ups answer from a cache, in the order of incarnations. The
 * cache loses nobody during an outage of ZooKeeper, or in the grace period after one. A process of
 * a build with another link version is no member.
 */
public final class Membership {
  static final int MAX_QUESTIONS = 65_536;

  private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

  private record Question(int incarnation, CompletableFuture<Boolean> answer) {}

  private record Snapshot(
      List<Member> all,
      Map<Role, List<Member>> byRole,
      Map<Integer, Member> byIncarnation,
      List<Listing> others) {
    static Snapshot of(List<Listing> listed) {
      List<Member> all =
          listed.stream()
              .filter(Listing::isCompatible)
              .map(Listing::member)
              .sorted(Comparator.comparingInt(Member::incarnation))
              .toList();
      return new Snapshot(
          all,
          all.stream()
              .collect(Collectors.groupingBy(Member::role, Collectors.toUnmodifiableList())),
          all.stream().collect(Collectors.toMap(Member::incarnation, m -> m, (first, _) -> first)),
          listed.stream().filter(each -> !each.isCompatible()).toList());
    }

    /** One that slipped in beside our own processes must not keep their successors out. */
    boolean isOfAnotherBuild() {
      return all.isEmpty() && !others.isEmpty();
    }
  }

  private final Session session;
  private final Mirror<Listing> mirror;
  private final Notices notices;
  private final Queue<Question> questions = new LinkedBlockingQueue<>(MAX_QUESTIONS);
  private final CompletableFuture<Void> loaded = new CompletableFuture<>();
  private final CompletableFuture<Void> registered = new CompletableFuture<>();
  private final Listeners<Runnable> changeListeners = new Listeners<>();
  private final Listeners<IntConsumer> leaveListeners = new Listeners<>();
  private volatile Snapshot snapshot = Snapshot.of(List.of());
  private volatile @Nullable Member wanted;
  private @Nullable Member written;

  Membership(Session session) {
    this.session = session;
    this.mirror = new Mirror<>("members", MemberJson::decode, session::wake);
    this.notices = new Notices(session);
  }

  /** They are loaded when the members are. */
  public Notices notices() {
    return notices;
  }

  /** If not, the cache is as ZooKeeper last had it. */
  public boolean isConnected() {
    return session.isConnected();
  }

  /** Creates or updates this process's node, and keeps it there. The latest call wins. */
  public void publish(Member self) {
    Member former = wanted;
    if (former != null && former.incarnation() != self.incarnation()) {
      throw new IllegalArgumentException(
          "this process is already published as incarnation " + former.incarnation());
    }
    wanted = self;
    session.wake();
  }

  /**
   * Completes once this process is visible in ZooKeeper and in the loaded cache. It fails with an
   * {@link OtherBuildException} if the process may not join, which it then never does.
   */
  public CompletableFuture<Void> registered() {
    return registered.copy();
  }

  /** Completes once the cache has its first load, also if nothing is published. */
  public CompletableFuture<Void> loaded() {
    return loaded.copy();
  }

  public List<Member> members() {
    return snapshot.all();
  }

  public List<Member> members(Role role) {
    return snapshot.byRole().getOrDefault(role, List.of());
  }

  /** The members, and then the processes of builds that cannot run beside this one. */
  public List<Member> ofEveryBuild() {
    Snapshot now = snapshot;
    return Stream.concat(now.all().stream(), now.others().stream().map(Listing::member)).toList();
  }

  /** Throws an {@link OtherBuildException} if the cache shows a cluster of another build. */
  public void requireThisBuild() {
    Snapshot now = snapshot;
    if (now.isOfAnotherBuild()) {
      throw new OtherBuildException(now.others());
    }
  }

  public Optional<Member> find(int incarnation) {
    return Optional.ofNullable(snapshot.byIncarnation().get(incarnation));
  }

  /** Tells of each later change to the cache. */
  public void onChange(Runnable listener) {
    changeListeners.add(listener);
  }

  /**
   * Asks ZooKeeper itself whether an incarnation is gone, which is the only licence to take what it
   * owned. The answer is false while disconnected and in the grace period. It fails with a {@link
   * Refusal} if too many questions wait.
   */
  public CompletableFuture<Boolean> hasLeft(int incarnation) {
    Question question = new Question(incarnation, new CompletableFuture<>());
    // Queued before the check, so that closing cannot miss it.
    if (!questions.offer(question)) {
      return CompletableFuture.failedFuture(
          new Refusal(
              ErrorCode.UNAVAILABLE, MAX_QUESTIONS + " questions already wait for ZooKeeper"));
    }
    if (session.isSettled()) {
      session.wake();
    } else {
      questions.remove(question);
      question.answer().complete(false);
    }
    return question.answer();
  }

  /**
   * Tells once of each cached member that has left in the sense of {@link #hasLeft}. A process that
   * was only paused may register again afterwards, and is then a member like any other.
   */
  public void onLeft(IntConsumer listener) {
    leaveListeners.add(listener);
  }

  void reconcile(Connection connection, boolean fresh)
      throws KeeperException, InterruptedException {
    notices.reconcile(connection, fresh);
    mirror.refresh(connection, fresh);
    Member self = wanted;
    if (self != null && mayJoin(connection)) {
      if (fresh || written == null) {
        FirstRelease.keepOut(connection, self.incarnation());
      }
      String name = Integer.toString(self.incarnation());
      if (fresh || !self.equals(written) || !mirror.isPresent(name)) {
        connection.hold(mirror.path(name), MemberJson.encode(self), _ -> true);
        written = self;
        mirror.touch(name);
        mirror.refresh(connection, false);
      }
    }
    updateSnapshot(connection);
    loaded.complete(null);
    if (self != null) {
      registered.complete(null);
    }
    answerQuestions(connection);
  }

  /** A process that has joined once plays on, whatever it finds after an outage. */
  private boolean mayJoin(Connection connection) throws KeeperException, InterruptedException {
    if (written == null) {
      updateSnapshot(connection);
      if (snapshot.isOfAnotherBuild()) {
        registered.completeExceptionally(new OtherBuildException(snapshot.others()));
      }
    }
    return !registered.isCompletedExceptionally();
  }

  private void updateSnapshot(Connection connection) throws KeeperException, InterruptedException {
    mirror.sweep(connection);
    mirror.report(
        listed -> {
          int known = snapshot.others().size();
          snapshot = Snapshot.of(listed);
          if (written != null && snapshot.others().size() > known) {
            LOG.warn(
                "Ignoring {}, which cannot run beside {}; stop it",
                OtherBuildException.describe(snapshot.others()),
                Build.CURRENT);
          }
          changeListeners.tell(Runnable::run);
        },
        gone -> leaveListeners.tell(listener -> listener.accept(gone.member().incarnation())));
  }

  /** All that wait share two round trips, since a dead Map raises one for each of its players. */
  private void answerQuestions(Connection connection) throws KeeperException, InterruptedException {
    List<Question> asked = List.copyOf(questions);
    Set<String> gone = connection.goneOf(asked.stream().map(this::pathOf).distinct().toList());
    for (Question question : asked) {
      questions.remove(question);
      question.answer().complete(gone.contains(pathOf(question)));
    }
  }

  private String pathOf(Question question) {
    return mirror.path(Integer.toString(question.incarnation()));
  }

  void refuseQuestions() {
    for (Question question; (question = questions.poll()) != null; ) {
      question.answer().complete(false);
    }
  }

  void closed() {
    notices.closed();
    refuseQuestions();
    var reason = new IllegalStateException("closed before ZooKeeper was reached");
    loaded.completeExceptionally(reason);
    registered.completeExceptionally(reason);
  }
}
