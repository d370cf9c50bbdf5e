package dev.shardway.internal.control;

import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.cluster.Notices;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.manager.Readiness;
import dev.shardway.internal.node.Errands;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Drains and replaces processes, one at a time. Each method blocks, and throws at a failure. */
public record Restart(Operator operator, boolean force) {
  /** As at a start. The drained come first in their role, so that they can take over. */
  private static final Comparator<Member> ORDER =
      Comparator.<Member>comparingInt(member -> -Readiness.STOP_ORDER.indexOf(member.role()))
          .thenComparing(Operator::isReady)
          .thenComparing(Member::id);

  /** {@code alone}: no other of its role will be ready at its turn. */
  private record Step(Member member, boolean alone) {}

  public void one(String id) {
    Member member = operator.member(id);
    Step step = new Step(member, !operator.hasStandIn(member));
    check(List.of(step), List.of());
    replace(step);
  }

  public void rolling() {
    awaitTurn();
    roll(Instant.now().toString(), operator.members());
  }

  /** Replaces the processes that an unfinished rolling restart has left. */
  public void continueRolling() {
    awaitTurn();
    RestartPlan plan = unfinishedPlan();
    // The last step may have got as far as its process's exit.
    operator.require(() -> !isAnyStarting(), "not every process has finished starting");
    roll(plan.started(), plan.left(operator.members()));
  }

  /** Forgets an unfinished rolling restart. */
  public void abandonRolling() {
    awaitTurn();
    RestartPlan plan = unfinishedPlan();
    await(RestartPlan.discard(notices()));
    operator.out().println("Abandoned. Not restarted: " + names(plan.left(operator.members())));
  }

  private RestartPlan unfinishedPlan() {
    return RestartPlan.in(notices())
        .filter(plan -> !plan.left(operator.members()).isEmpty())
        .orElseThrow(() -> new IllegalStateException("no rolling restart is unfinished"));
  }

  /** A runner that was killed counts until its session ends, so this waits and does not refuse. */
  private void awaitTurn() {
    BooleanSupplier isFree =
        () -> RestartPlan.in(notices()).filter(plan -> plan.isRunning(notices())).isEmpty();
    if (!isFree.getAsBoolean()) {
      operator.out().println("Waiting for another rolling restart to end");
      operator.require(isFree, "another rolling restart is still running");
    }
  }

  private void roll(String started, List<Member> members) {
    List<Member> ordered = members.stream().sorted(ORDER).toList();
    List<Step> steps = new ArrayList<>();
    Set<Role> replaced = new HashSet<>();
    for (Member member : ordered) {
      steps.add(new Step(member, replaced.add(member.role()) && !operator.hasStandIn(member)));
    }
    check(steps, absent());
    RestartPlan plan = RestartPlan.of(started, ordered);
    try {
      await(plan.begin(notices()));
      steps.forEach(step -> replace(step, plan));
      await(RestartPlan.discard(notices()));
    } finally {
      plan.leave(notices());
    }
  }

  private void replace(Step step, RestartPlan plan) {
    try {
      replace(step);
    } catch (IllegalStateException e) {
      List<Member> left = plan.left(operator.members());
      String rest =
          "\nNot restarted: %s (%s)".formatted(names(left), operator.caller().howToContinue);
      throw new IllegalStateException(e.getMessage() + (left.isEmpty() ? "" : rest), e);
    }
  }

  private List<String> absent() {
    Set<String> present = operator.members().stream().map(Member::id).collect(Collectors.toSet());
    return operator.config().processes().stream()
        .filter(listed -> listed.role() != Role.MANAGER && !present.contains(listed.id()))
        .map(ProcessConfig::id)
        .toList();
  }

  private boolean isAnyStarting() {
    return RollCall.take(operator.config(), operator.cluster(), null).processes().stream()
        .anyMatch(process -> process.state().equals(Standing.STARTING));
  }

  private void await(CompletableFuture<Void> change) {
    operator.require(change::isDone, "ZooKeeper does not answer");
    Errands.await(change);
  }

  private Notices notices() {
    return operator.cluster().notices();
  }

  private static String names(List<Member> members) {
    return members.stream().map(Member::id).collect(Collectors.joining(", "));
  }

  /** Names all that stands in the way, before anything is touched. */
  private void check(List<Step> steps, List<String> absent) {
    List<String> unmanaged =
        steps.stream()
            .map(Step::member)
            .filter(member -> !operator.report(member).getManaged())
            .map(Member::id)
            .toList();
    if (!unmanaged.isEmpty()) {
      throw new IllegalStateException(
          "nothing was restarted: no Manager (`up`) would start %s again"
              .formatted(String.join(", ", unmanaged)));
    }
    List<String> objections = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    absent.forEach(id -> objections.add(id + " is down"));
    for (Step step : steps) {
      Member member = step.member();
      String lone = "%s is the only ready %s, so ".formatted(member.id(), member.role().label());
      if (step.alone() && Operator.isReady(member)) {
        if (Operator.WITH_PLAYERS.contains(member.role())) {
          objections.add(lone + "its players have nowhere to go");
        } else {
          notes.add(lone + "its work stops until it is back");
        }
      }
    }
    if (!force && !objections.isEmpty()) {
      throw new IllegalStateException(
          "nothing was restarted: %s (%s)"
              .formatted(String.join("; ", objections), operator.caller().howToForce));
    }
    objections.forEach(operator.out()::println);
    notes.forEach(operator.out()::println);
  }

  private void replace(Step step) {
    PrintWriter out = operator.out();
    Member member = step.member();
    out.println("Restarting " + member.id() + " on host " + member.host());
    int clients = operator.drain(member, step.alone());
    if (clients > 0) {
      out.println("Disconnecting " + Operator.count(clients, "client") + " that could not move");
    }
    out.println(member.id() + " is ready as process " + operator.replace(member).pid());
  }
}
