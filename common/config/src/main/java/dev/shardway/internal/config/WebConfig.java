package dev.shardway.internal.config;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where each Manager, or {@code dev}, serves its pages.
 *
 * @param admin for the dashboard, the admin API and the public pages; null for the usual address,
 *     or a free port if that is taken
 * @param publicPages a second listener, with the public pages alone; or null
 * @param token null if there is none, which turns the admin API off
 * @param isTokenGenerated so that it may be printed
 */
public record WebConfig(
    @Nullable Address admin,
    @Nullable Address publicPages,
    @Nullable Secret token,
    boolean isTokenGenerated) {
  public static final Address USUAL_ADDRESS = new Address("127.0.0.1", 8080);
  public static final String TOKEN_VARIABLE = "SHARDWAY_ADMIN_TOKEN";

  static WebConfig read(Setting section, Map<String, String> env, Path data, boolean development) {
    section.withKeys("admin", "public");
    Address admin = address(section.get("admin"));
    Address pages = address(section.get("public"));
    if (pages != null && Topology.overlap(pages, admin == null ? USUAL_ADDRESS : admin)) {
      throw section.get("public").mistake("expected another port than that of web.admin");
    }
    String given = env.getOrDefault(TOKEN_VARIABLE, "").strip();
    if (given.isEmpty()) {
      Secret generated = development ? Secret.keptIn(data.resolve("admin-token")) : null;
      return new WebConfig(admin, pages, generated, development);
    }
    if (!given.matches("[\\w.~+/=-]{" + Secret.MIN_LENGTH + ",512}")) {
      throw new ConfigException(
          "%s: expected %d to 512 letters, digits and -._~+/=, as from `openssl rand -hex 32`"
              .formatted(TOKEN_VARIABLE, Secret.MIN_LENGTH));
    }
    return new WebConfig(admin, pages, Secret.of(given), false);
  }

  private static @Nullable Address address(Setting setting) {
    return setting.node() == null ? null : setting.address();
  }
}
