package dev.shardway.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardway.internal.config.CoordinatorConfig.Login;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.server.auth.DigestLoginModule;
import org.jspecify.annotations.Nullable;

/**
 * ZooKeeper's client takes a password only from the JVM's one JAAS configuration. This adds ours to
 * whatever that held.
 */
final class SaslLogins extends Configuration {
  private final Configuration former = Configuration.getConfiguration();
  private final Map<String, AppConfigurationEntry> entries = new ConcurrentHashMap<>();

  private SaslLogins() {}

  /** Has the client log in with DIGEST-MD5, which does not send the password. */
  static synchronized void apply(Login login, ZKClientConfig client) {
    SaslLogins logins =
        Configuration.getConfiguration() instanceof SaslLogins ours ? ours : new SaslLogins();
    Configuration.setConfiguration(logins);
    String name = "shardway-" + UUID.randomUUID();
    logins.entries.put(
        name,
        new AppConfigurationEntry(
            DigestLoginModule.class.getName(),
            LoginModuleControlFlag.REQUIRED,
            Map.of(
                "username",
                login.user(),
                "password",
                new String(login.password().bytes(), UTF_8))));
    client.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "true");
    client.setProperty(ZKClientConfig.LOGIN_CONTEXT_NAME_KEY, name);
    // Only Kerberos uses the name, but without one the client asks DNS for it.
    client.setProperty(ZKClientConfig.ZOOKEEPER_SERVER_PRINCIPAL, "zookeeper");
    // On by default, and rules DIGEST-MD5 out.
    client.setProperty("zookeeper.fips-mode", "false");
  }

  @Override
  public AppConfigurationEntry @Nullable [] getAppConfigurationEntry(String name) {
    AppConfigurationEntry entry = entries.get(name);
    return entry == null
        ? former.getAppConfigurationEntry(name)
        : new AppConfigurationEntry[] {entry};
  }
}
