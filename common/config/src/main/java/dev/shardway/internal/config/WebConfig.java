package dev.shardway.internal.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each Manager, or {@code dev}, serves its pages.
 *
 * @param admin for the dashboard, the admin API and the public pages; null for the usual address,
 *     or a free port if that is taken
 * @param publicPages a second listener, with the public pages alone; or null
 * @param token an operator's, or null
 * @param isTokenGenerated so that it may be printed
 * @param tokens the named ones, besides that
 * @param tls for the admin listener, or null
 */
public record WebConfig(
    @Nullable Address admin,
    @Nullable Address publicPages,
    @Nullable Secret token,
    boolean isTokenGenerated,
    List<StaffToken> tokens,
    @Nullable TlsFiles tls) {
  public static final Address USUAL_ADDRESS = new Address("127.0.0.1", 8080);
  public static final String TOKEN_VARIABLE = "SHARDWAY_ADMIN_TOKEN";

  static WebConfig read(
      Setting section, Map<String, String> env, Path baseFolder, Path data, boolean development) {
    section.withKeys("admin", "public", "tokens", "tls");
    List<StaffToken> tokens = StaffToken.readAll(section.get("tokens"), env, baseFolder);
    Setting files = section.get("tls").withKeys("certificate", "key");
    TlsFiles tls = files.node() == null ? null : TlsFiles.read(files, baseFolder);
    Address admin = address(section.get("admin"));
    Address pages = address(section.get("public"));
    if (pages != null && Topology.overlap(pages, admin == null ? USUAL_ADDRESS : admin)) {
      throw section.get("public").mistake("expected another port than that of web.admin");
    }
    String given = env.getOrDefault(TOKEN_VARIABLE, "").strip();
    if (given.isEmpty()) {
      Secret generated = development ? Secret.keptIn(data.resolve("admin-token")) : null;
      return new WebConfig(admin, pages, generated, development, tokens, tls);
    }
    if (!given.matches(StaffToken.FORM)) {
      throw new ConfigException(TOKEN_VARIABLE + ": " + StaffToken.EXPECTED);
    }
    return new WebConfig(admin, pages, Secret.of(given), false, tokens, tls);
  }

  /** The named tokens and the main one. Without any, the admin API is off. */
  public List<StaffToken> allTokens() {
    List<StaffToken> all = new ArrayList<>(tokens);
    if (token != null) {
      all.add(new StaffToken(StaffToken.MAIN, token, StaffRole.OPERATOR, Set.of()));
    }
    return all;
  }

  private static @Nullable Address address(Setting setting) {
    return setting.node() == null ? null : setting.address();
  }
}
