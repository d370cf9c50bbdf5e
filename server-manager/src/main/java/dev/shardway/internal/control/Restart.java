package dev.shardway.internal.control;

import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.manager.Readiness;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drains and replaces processes, one at a time.
 *
 * @param id null for every process
 */
public record Restart(Operator operator, @Nullable String id, boolean force) {
  /** As at a start. The drained come first in their role, so that they can take over. */
  private static final Comparator<Member> ORDER =
      Comparator.<Member>comparingInt(member -> -Readiness.STOP_ORDER.indexOf(member.role()))
          .thenComparing(Operator::isReady)
          .thenComparing(Member::id);

  /** {@code alone}: no other of its role will be ready at its turn. */
  private record Step(Member member, boolean alone) {}

  /** Blocks, and throws at the first failure. */
  public void run() {
    List<Step> steps = id == null ? everyProcess() : one(operator.member(id));
    check(steps);
    for (int done = 0; done < steps.size(); done++) {
      try {
        replace(steps.get(done));
      } catch (IllegalStateException e) {
        List<String> rest = steps.stream().skip(done + 1L).map(s -> s.member().id()).toList();
        String untouched = rest.isEmpty() ? "" : "\nNot restarted: " + String.join(", ", rest);
        throw new IllegalStateException(e.getMessage() + untouched, e);
      }
    }
  }

  private List<Step> one(Member member) {
    return List.of(new Step(member, !operator.hasStandIn(member)));
  }

  private List<Step> everyProcess() {
    List<Step> steps = new ArrayList<>();
    Set<Role> replaced = new HashSet<>();
    for (Member member : operator.members().stream().sorted(ORDER).toList()) {
      steps.add(new Step(member, replaced.add(member.role()) && !operator.hasStandIn(member)));
    }
    return steps;
  }

  /** Names all that stands in the way, before anything is touched. */
  private void check(List<Step> steps) {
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
    for (ProcessConfig listed : operator.config().processes()) {
      boolean absent = steps.stream().noneMatch(step -> step.member().id().equals(listed.id()));
      if (id == null && absent && listed.role() != Role.MANAGER) {
        objections.add(listed.id() + " is down");
      }
    }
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
          "nothing was restarted: " + String.join("; ", objections) + " (--force goes ahead)");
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
