package dev.shardway.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCompressor;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.File;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/**
 * A MongoDB URI whose options all take effect. The Java driver passes over those that it lacks, the
 * TLS files among them, without naming them.
 */
final class MongoUri {
  private static final String AUTHORITY = "tlsCAFile";
  private static final String IDENTITY = "tlsCertificateKeyFile";
  private static final String PASSWORD = "tlsCertificateKeyFilePassword";
  private static final String ANY_CERTIFICATE = "tlsAllowInvalidCertificates";

  /** The driver does not tell which it knows. */
  private static final Set<String> OF_THE_DRIVER =
      names(
          """
          appName authMechanism authMechanismProperties authSource compressors connectTimeoutMS
          directConnection enableOverloadRetargeting gssapiServiceName heartbeatFrequencyMS j journal
          loadBalanced localThresholdMS maxAdaptiveRetries maxConnecting maxIdleTimeMS maxLifeTimeMS
          maxPoolSize maxStalenessSeconds minPoolSize proxyHost proxyPassword proxyPort proxyUsername
          readConcernLevel readPreference readPreferenceTags replicaSet retryReads retryWrites safe
          serverMonitoringMode serverSelectionTimeoutMS socketTimeoutMS srvAllowedHostsSuffix
          srvMaxHosts srvServiceName ssl sslInvalidHostNameAllowed timeoutMS tls
          tlsAllowInvalidHostnames tlsInsecure uuidRepresentation w waitQueueTimeoutMS wtimeout
          wtimeoutMS zlibCompressionLevel\
          """);

  /** Ours, and other drivers' options that ask for nothing but what this one does. */
  private static final Set<String> NOT_FOR_THE_DRIVER =
      names(
          """
          tlsCAFile tlsCertificateKeyFile tlsCertificateKeyFilePassword tlsAllowInvalidCertificates
          tlsDisableCertificateRevocationCheck tlsDisableOCSPEndpointCheck fsync slaveOk
          serverSelectionTryOnce socketCheckIntervalMS streamType waitQueueMultiple\
          """);

  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final ConnectionString parsed;

  /** No message quotes the URI, which may hold passwords. */
  MongoUri(String uri) {
    String[] parts = uri.split("\\?", 2);
    List<String> forDriver = new ArrayList<>();
    for (String option : parts.length < 2 ? new String[0] : parts[1].split("[&;]", -1)) {
      String[] sides = option.split("=", 2);
      if (sides.length == 2) {
        options.put(sides[0], sides[1]);
      }
      if (!NOT_FOR_THE_DRIVER.contains(sides[0].toLowerCase(Locale.ROOT))) {
        forDriver.add(option);
      }
    }
    try {
      parsed = parse(parts[0], String.join("&", forDriver));
      checkOptions();
    } catch (StoreException e) {
      // After a ? in a password, the rest of that password is read as the options.
      throw parts.length == 2 && parts[1].contains("@") ? malformed() : e;
    }
  }

  String database() {
    return Objects.requireNonNullElse(parsed.getDatabase(), "shardway");
  }

  List<String> hosts() {
    return parsed.getHosts();
  }

  void applyTo(MongoClientSettings.Builder settings) {
    settings.applyConnectionString(parsed);
    if (hasFiles()) {
      SSLContext context = tlsFromFiles();
      settings.applyToSslSettings(tls -> tls.enabled(true).context(context));
    }
  }

  private static ConnectionString parse(String address, String query) {
    try {
      return new ConnectionString(query.isEmpty() ? address : address + "?" + query);
    } catch (IllegalArgumentException e) {
      if (query.isEmpty()) {
        // The driver's message may quote a part of the password.
        throw malformed();
      }
      // Throws if the fault is in the address.
      parse(address, "");
      throw new StoreException("an option in the MongoDB URI is wrong: " + e.getMessage());
    }
  }

  private void checkOptions() {
    for (String name : options.keySet()) {
      String folded = name.toLowerCase(Locale.ROOT);
      if (!OF_THE_DRIVER.contains(folded) && !NOT_FOR_THE_DRIVER.contains(folded)) {
        throw refusal(name, "is unknown to MongoDB's Java driver; correct it, or leave it out");
      }
    }
    if (!options.getOrDefault(ANY_CERTIFICATE, "false").equalsIgnoreCase("false")) {
      throw refusal(ANY_CERTIFICATE, "is not supported; name the server's authority in tlsCAFile");
    }
    for (String name : List.of("tls", "ssl")) {
      if (options.containsKey(name) && parsed.getSslEnabled() == null) {
        throw refusal(name, "must be true or false");
      }
      if (options.containsKey(name) && hasFiles() && Boolean.FALSE.equals(parsed.getSslEnabled())) {
        throw refusal(name, "is false, but the URI names files for TLS");
      }
    }
    if (options.containsKey(PASSWORD) && !options.containsKey(IDENTITY)) {
      throw refusal(PASSWORD, "needs " + IDENTITY);
    }
    if (parsed.getCompressorList().stream()
        .map(MongoCompressor::getName)
        .anyMatch("zstd"::equals)) {
      throw refusal("compressors", "names zstd, which Shardway lacks; zlib and snappy work");
    }
  }

  private boolean hasFiles() {
    return options.containsKey(AUTHORITY) || options.containsKey(IDENTITY);
  }

  private SSLContext tlsFromFiles() {
    SslContextBuilder tls = SslContextBuilder.forClient().sslProvider(SslProvider.JDK);
    load(AUTHORITY, "certificates in PEM form", tls::trustManager);
    String password = options.containsKey(PASSWORD) ? value(PASSWORD) : null;
    load(
        IDENTITY,
        "a certificate and its PKCS #8 key in PEM form, plain or under AES with the given password;"
            + " `openssl pkey` converts other keys",
        file -> tls.keyManager(file, file, password));
    try {
      return ((JdkSslContext) tls.build()).context();
    } catch (SSLException e) {
      throw new StoreException("the MongoDB URI's TLS files cannot be used: " + e.getMessage(), e);
    }
  }

  private void load(String option, String content, Consumer<File> loader) {
    if (!options.containsKey(option)) {
      return;
    }
    File file = new File(value(option)).getAbsoluteFile();
    if (!file.isFile() || !file.canRead()) {
      throw refusal(option, "names " + file + ", which is missing or cannot be read");
    }
    try {
      loader.accept(file);
    } catch (IllegalArgumentException _) {
      throw refusal(option, "names " + file + ", which does not hold " + content);
    }
  }

  private String value(String option) {
    try {
      return URLDecoder.decode(options.getOrDefault(option, "").replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw refusal(option, "has a % that must be written as %25");
    }
  }

  private static StoreException malformed() {
    return new StoreException(
        "the MongoDB URI is malformed; expected"
            + " mongodb://USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS, with special characters of"
            + " the user and password percent-encoded");
  }

  private static StoreException refusal(String option, String why) {
    return new StoreException("the MongoDB URI's option " + option + " " + why);
  }

  private static Set<String> names(String list) {
    return Set.of(list.toLowerCase(Locale.ROOT).split("\\s+", -1));
  }
}
