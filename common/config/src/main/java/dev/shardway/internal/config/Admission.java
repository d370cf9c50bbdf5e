package dev.shardway.internal.config;

/**
 * Which clients the cluster takes, and what an account may have.
 *
 * @param patchUrl where clients of level 1 and up fetch asset releases, or empty
 * @param oldestRelease the lowest asset release that a client of level 1 and up may log in with
 * @param registration whether clients may make accounts
 */
public record Admission(
    int oldestLevel, String patchUrl, int oldestRelease, boolean registration, int characterSlots) {
  static Admission read(Setting clients, Setting accounts) {
    clients.withKeys(
        "oldest-level",
        "patch-url",
        "oldest-release",
        "trusted-proxies",
        "tls",
        "websocket",
        "kcp");
    return new Admission(
        clients.get("oldest-level").or(0, value -> value.integer(0, 2)),
        clients.get("patch-url").or("", Admission::url),
        clients.get("oldest-release").or(0, value -> value.integer(0, Integer.MAX_VALUE)),
        accounts.get("registration").or(true, Setting::flag),
        accounts.get("character-slots").or(5, value -> value.integer(1, 100)));
  }

  private static String url(Setting setting) {
    String what = "an http:// or https:// address, without a user";
    String text = setting.text(what);
    if (text.length() > 2_000 || !text.matches("https?://[^\\s/@]+(/\\S*)?")) {
      throw setting.expected(what);
    }
    return text;
  }
}
