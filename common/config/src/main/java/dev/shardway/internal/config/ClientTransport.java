package dev.shardway.internal.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What comes before the frames on the client port of a Realm or a Gate.
 *
 * @param trustedProxies those that may name their clients, in a PROXY header or in X-Forwarded-For
 * @param tls null for plain TCP
 * @param kcp whether the UDP port of the same number takes KCP
 */
public record ClientTransport(
    List<Subnet> trustedProxies, @Nullable TlsFiles tls, WebSocketConfig webSocket, boolean kcp) {
  public ClientTransport {
    trustedProxies = List.copyOf(trustedProxies);
  }

  static ClientTransport read(Setting clients, Path baseFolder) {
    Setting tls = clients.get("tls").withKeys("certificate", "key");
    return new ClientTransport(
        clients.get("trusted-proxies").items().stream().map(Setting::subnet).toList(),
        tls.node() == null ? null : TlsFiles.read(tls, baseFolder),
        WebSocketConfig.read(clients.get("websocket"), tls.node() != null),
        clients.get("kcp").withKeys("enabled").get("enabled").or(false, Setting::flag));
  }
}
