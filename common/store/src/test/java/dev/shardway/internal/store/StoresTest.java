package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.fixtures.FreePorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures to open a store that take no database to show. */
class StoresTest {
  private final int port = FreePorts.next();
  private final String uri =
      "mongodb://alice:hunter2@127.0.0.1:" + port + "/game?serverSelectionTimeoutMS=500";

  @Test
  void aClosedPortIsNamedWithoutThePassword() {
    assertThatThrownBy(() -> Stores.open(uri))
        .isInstanceOf(StoreException.class)
        .hasMessageStartingWith("cannot reach MongoDB at 127.0.0.1:" + port + ": ")
        .hasMessageNotContainingAny("alice", "hunter2", "\n");
  }

  @Test
  void aSilentServerIsNotBlamedOnItsReplicaSet() throws IOException {
    try (var _ = new ServerSocket(port, 10, InetAddress.ofLiteral("127.0.0.1"))) {
      assertThatThrownBy(() -> Stores.open(uri))
          .hasMessageStartingWith(
              "cannot reach MongoDB at 127.0.0.1:" + port + ": nothing answered");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tsl=true, option tsl is unknown",
    "tlsCRLFile=hunter2, option tlsCRLFile",
    "tlsAllowInvalidCertificates=true, option tlsAllowInvalidCertificates",
    "tls=on, option tls must be true or false",
    "ssl=false&tlsCAFile=a.pem, option ssl is false",
    "tlsCertificateKeyFilePassword=hunter2, needs tlsCertificateKeyFile",
    "'compressors=zlib,zstd', option compressors",
    "maxPoolSize=hunter2, maxpoolsize",
    "maxPoolSize=-1, maxSize"
  })
  void anOptionThatCannotWorkIsNamed(String option, String message) {
    assertThatThrownBy(() -> Stores.open(uri + "&" + option))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mongodb://a:hunter2/x@127.0.0.1:PORT/db",
        "mongodb://a:hunter2@@127.0.0.1:PORT/db",
        "mongodb://a:1?hunter2@127.0.0.1:PORT/db",
        "mongodb://a:1?hunter2=x@127.0.0.1:PORT/db",
        "mongo://a:hunter2@127.0.0.1:PORT"
      })
  void aMalformedUriIsNotQuoted(String malformed) {
    assertThatThrownBy(() -> Stores.open(malformed.replace("PORT", String.valueOf(port))))
        .isInstanceOf(StoreException.class)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
