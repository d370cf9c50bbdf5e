package dev.shardway.internal.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the processes and the coordinator, and checks that their addresses fit together. */
final class Topology {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String PASSWORD_VARIABLE = "SHARDWAY_COORDINATOR_PASSWORD";
  private static final Endpoint ANY_PORT = Endpoint.of(new Address(LOOPBACK, 0));
  private static final Endpoint REALM_PORT = Endpoint.of(new Address(LOOPBACK, 10002));
  private static final List<String> ROLES = Stream.of(Role.values()).map(Role::label).toList();

  /** The names of other log files, and what Windows refuses as a file name. */
  private static final Pattern RESERVED =
      Pattern.compile("coordinator|dev|con|prn|aux|nul|(com|lpt)\\d");

  private record Listener(String machine, Address address, Setting setting) {}

  private final List<Listener> listeners = new ArrayList<>();
  private final Map<String, Setting> ids = new HashMap<>();
  private final List<Setting> onLoopback = new ArrayList<>();
  private final List<ProcessConfig> processes = new ArrayList<>();

  Topology(Setting list, Path baseFolder, Path data) {
    if (list.node() == null) {
      for (Role role : List.of(Role.REALM, Role.GATE, Role.MAP, Role.LOCATION)) {
        String id = role.label() + "-1";
        Endpoint client = client(list.get("client"), role, "local");
        processes.add(
            new ProcessConfig(id, role, "local", ANY_PORT, client, null, null, 1, List.of()));
      }
      return;
    }
    if (list.items().isEmpty()) {
      throw list.expected("at least one process");
    }
    list.items().forEach(item -> processes.add(process(item, baseFolder, data)));
    if (spansMachines() && !onLoopback.isEmpty()) {
      throw onLoopback
          .getFirst()
          .mistake("expected an address that the other hosts can reach, not a loopback one");
    }
  }

  List<ProcessConfig> processes() {
    return processes;
  }

  boolean isAllLoopback() {
    return processes.stream()
        .map(ProcessConfig::inner)
        .allMatch(inner -> inner.listen().isLoopback() && inner.advertise().isLoopback());
  }

  /** Several host labels on loopback addresses only rehearse a cluster on one machine. */
  boolean spansMachines() {
    return !isAllLoopback() && processes.stream().map(ProcessConfig::host).distinct().count() > 1;
  }

  private ProcessConfig process(Setting item, Path baseFolder, Path data) {
    item.withKeys(
        "id", "role", "host", "inner", "client", "monitor", "releases", "threads", "jvm-options");
    String id = id(item.get("id"));
    Role role = Role.valueOf(item.get("role").oneOf(ROLES).toUpperCase(Locale.ROOT));
    if (role != Role.MANAGER && id.equalsIgnoreCase(Role.MANAGER.label())) {
      throw item.get("id").mistake("the id \"" + id + "\" is reserved");
    }
    String host = item.get("host").or("local", Setting::text);
    Endpoint inner = endpoint(item.get("inner"), ANY_PORT, host);
    if (inner.advertise().isLoopback()) {
      onLoopback.add(item.get("inner"));
    }
    int threads = item.get("threads").or(1, value -> value.integer(1, 64));
    if (threads > 1 && role != Role.GATE && role != Role.MAP) {
      throw item.get("threads").mistake("only a gate or a map has several threads");
    }
    List<String> options =
        item.get("jvm-options").items().stream().map(Topology::jvmOption).toList();
    Endpoint client = client(item.get("client"), role, host);
    Path releases = releases(item.get("releases"), role, baseFolder, data);
    Address monitor = monitor(item.get("monitor"), role, host);
    return new ProcessConfig(id, role, host, inner, client, monitor, releases, threads, options);
  }

  private @Nullable Address monitor(Setting setting, Role role, String machine) {
    if (setting.node() == null) {
      return null;
    }
    if (role == Role.MANAGER) {
      throw setting.mistake("a manager has no monitor port");
    }
    Address address = setting.address();
    claim(new Listener(machine, address, setting));
    return address;
  }

  /** The folder need not exist: it may be on another host, or await the first publish. */
  private static @Nullable Path releases(Setting setting, Role role, Path baseFolder, Path data) {
    if (role == Role.PATCH) {
      return setting.or(
          data.resolve("releases"), value -> value.file(baseFolder, value.text("a folder")));
    }
    if (setting.isPresent()) {
      throw setting.mistake("only a patch serves releases");
    }
    return null;
  }

  private static String jvmOption(Setting option) {
    if (!option.text().startsWith("-")) {
      throw option.expected("a JVM option such as -Xmx2g");
    }
    return option.text();
  }

  private String id(Setting setting) {
    String id = setting.name();
    // Ids name files, and some file systems ignore case.
    String folded = id.toLowerCase(Locale.ROOT);
    if (RESERVED.matcher(folded).matches()) {
      throw setting.mistake("the id \"" + id + "\" is reserved");
    }
    Setting first = ids.put(folded, setting);
    if (first != null) {
      throw setting.mistake("duplicate id \"" + id + "\"; it is also on line " + first.line());
    }
    return id;
  }

  private @Nullable Endpoint client(Setting setting, Role role, String machine) {
    if (role == Role.REALM || role == Role.GATE || role == Role.PATCH) {
      return endpoint(setting, role == Role.REALM ? REALM_PORT : ANY_PORT, machine);
    }
    if (setting.isPresent()) {
      throw setting.mistake("only a realm, a gate or a patch listens for clients");
    }
    return null;
  }

  private Endpoint endpoint(Setting setting, Endpoint fallback, String machine) {
    Endpoint endpoint;
    if (setting.isSection()) {
      setting.withKeys("listen", "advertise");
      endpoint = advertise(setting.get("listen").address(), setting.get("advertise"));
    } else {
      endpoint = setting.or(fallback, value -> Endpoint.of(value.address()));
      refuseWildcard(endpoint.advertise(), setting);
    }
    claim(new Listener(machine, endpoint.listen(), setting));
    return endpoint;
  }

  private static Endpoint advertise(Address listen, Setting setting) {
    Address advertise = setting.or(listen, value -> value.address(0));
    refuseWildcard(advertise, setting);
    if (listen.port() == 0 && advertise.port() != 0) {
      throw setting.mistake(
          "a fixed port cannot be advertised while listening on any free port (0)");
    }
    return new Endpoint(listen, new Endpoint(listen, advertise).advertised(listen.port()));
  }

  private static void refuseWildcard(Address advertised, Setting setting) {
    if (advertised.isWildcard()) {
      throw setting.mistake(
          "nobody can connect to "
              + advertised.host()
              + "; give it as \"listen\", and this machine's name or address as \"advertise\"");
    }
  }

  private void claim(Listener next) {
    for (Listener other : listeners) {
      if (other.machine().equals(next.machine()) && overlap(other.address(), next.address())) {
        throw next.setting()
            .mistake(
                "duplicate listen address %s; %s (line %d) also has that port"
                    .formatted(next.address(), other.setting().path(), other.setting().line()));
      }
    }
    listeners.add(next);
  }

  static boolean overlap(Address a, Address b) {
    return a.port() != 0
        && a.port() == b.port()
        && (a.isWildcard() || b.isWildcard() || canonical(a).equals(canonical(b)));
  }

  private static String canonical(Address address) {
    String host = address.host().toLowerCase(Locale.ROOT);
    return host.equals("localhost") ? LOOPBACK : host;
  }

  CoordinatorConfig coordinator(Setting section, Map<String, String> env) {
    section.withKeys(
        "listen", "advertise", "connect", "user", "password", "session-timeout", "grace");
    Duration timeout =
        section
            .get("session-timeout")
            .or(Duration.ofSeconds(6), value -> value.duration("100ms", "10m"));
    Duration grace =
        section.get("grace").or(Duration.ofSeconds(10), value -> value.duration("0s", "1h"));
    Setting connect = section.get("connect");
    Setting listen = section.get("listen");
    if (connect.node() != null) {
      if (listen.isPresent() || section.get("advertise").isPresent()) {
        throw connect.mistake(
            "names an outside ZooKeeper, so leave out \"listen\" and \"advertise\", which are for"
                + " the embedded one");
      }
      return new CoordinatorConfig(null, ensemble(connect), timeout, grace, login(section, env));
    }
    for (String key : List.of("user", "password")) {
      if (section.get(key).node() != null) {
        throw section
            .get(key)
            .mistake("the embedded ZooKeeper has no users; name an outside one in \"connect\"");
      }
    }
    Address embedded = listen.or(new Address(LOOPBACK, 2181), Setting::address);
    if (embedded.port() == 0) {
      throw listen.expected("a fixed port, where every process can find it");
    }
    Address advertised = advertise(embedded, section.get("advertise")).advertise();
    if (!spansMachines()) {
      claim(new Listener(processes.getFirst().host(), embedded, listen));
    } else if (advertised.isLoopback()) {
      throw section.mistake(
          "with several hosts, expected \"connect\", or a \"listen\" address that they all can"
              + " reach");
    }
    return new CoordinatorConfig(embedded, advertised.toString(), timeout, grace);
  }

  private static CoordinatorConfig.@Nullable Login login(Setting section, Map<String, String> env) {
    Setting user = section.get("user");
    Overridable password = Overridable.of(section.get("password"), PASSWORD_VARIABLE, env);
    if (user.node() == null) {
      if (!password.text().isEmpty()) {
        throw password.blame().apply("a password needs coordinator.user");
      }
      return null;
    }
    if (user.text().contains(":")) {
      throw user.mistake("expected the name alone; its password goes in \"password\"");
    }
    if (password.text().isEmpty()) {
      throw user.mistake("expected its password in \"password\" or in " + PASSWORD_VARIABLE);
    }
    return new CoordinatorConfig.Login(user.name(), Secret.of(password.text()));
  }

  private static String ensemble(Setting connect) {
    String what = "ZooKeeper servers such as zk1:2181,zk2:2181, with an optional /path";
    String[] parts = connect.text(what).split("/", 2);
    try {
      String servers =
          Stream.of(parts[0].split(",", -1))
              .map(server -> Address.parse(server).toString())
              .collect(Collectors.joining(","));
      String root = parts.length == 1 ? "" : parts[1].replaceFirst("/$", "");
      if (root.isEmpty()) {
        return servers;
      }
      if (!Stream.of(root.split("/", -1)).allMatch(name -> name.matches("\\w[\\w.-]*"))) {
        throw connect.expected(what);
      }
      return servers + "/" + root;
    } catch (IllegalArgumentException _) {
      throw connect.expected(what);
    }
  }
}
