package dev.shardway.internal.config;

import java.util.List;
import java.util.Locale;

/**
 * WebSocket on the client ports of Realms and Gates.
 *
 * @param url where a process is reached, with {id}, {host} and {port} yet to be filled in
 * @param origins the pages that may connect, as browsers name them; empty for all
 */
public record WebSocketConfig(boolean enabled, String url, List<String> origins) {
  public WebSocketConfig {
    origins = List.copyOf(origins);
  }

  static WebSocketConfig read(Setting section, boolean tls) {
    section.withKeys("enabled", "url", "origins");
    return new WebSocketConfig(
        section.get("enabled").or(true, Setting::flag),
        section.get("url").or((tls ? "wss" : "ws") + "://{host}:{port}/", WebSocketConfig::url),
        section.get("origins").items().stream().map(WebSocketConfig::origin).toList());
  }

  /** Of the process with this id and advertised client address. */
  public String urlOf(String id, Address advertised) {
    String address = advertised.toString();
    return url.replace("{id}", id)
        .replace("{host}", address.substring(0, address.lastIndexOf(':')))
        .replace("{port}", String.valueOf(advertised.port()));
  }

  public boolean admits(String origin) {
    return origins.isEmpty() || origins.contains(origin.toLowerCase(Locale.ROOT));
  }

  private static String url(Setting setting) {
    String what = "a ws:// or wss:// address that holds {id}, {host} or {port}";
    String text = setting.text(what);
    String filled = text.replaceAll("\\{(id|host|port)}", "1");
    if (text.length() > 2_000
        || filled.equals(text)
        || !filled.matches("wss?://[\\w.:\\[\\]-]+([/?][\\w./?&=%~-]*)?")) {
      throw setting.expected(what);
    }
    return text;
  }

  private static String origin(Setting setting) {
    String what = "an origin such as https://play.example.com, without a path";
    String text = setting.text(what).toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (!text.matches("[a-z][a-z0-9+.-]*://[\\w.:\\[\\]-]+")) {
      throw setting.expected(what);
    }
    // Browsers leave a default port out.
    return text.replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
  }
}
