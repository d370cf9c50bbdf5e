package dev.shardway.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class IncidentsTest {
  @Test
  void countsEveryOneButLogsTheFirstAndThenTotals() {
    Logger logger = (Logger) LoggerFactory.getLogger(Incidents.class);
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    logger.addAppender(log);
    Incidents incidents = new Incidents();

    incidents.count("flood", "first");
    IntStream.range(0, 9998).parallel().forEach(n -> incidents.count("flood", n));
    incidents.count("flood", "last");
    incidents.count("broken", "{}");
    incidents.report();
    incidents.report();
    logger.detachAppender(log);

    assertThat(incidents.total("flood")).isEqualTo(10_000);
    assertThat(incidents.total("other")).isZero();
    assertThat(log.list)
        .map(ILoggingEvent::getFormattedMessage)
        .containsExactly(
            "flood: 1 so far; latest: first",
            "broken: 1 so far; latest: {}",
            "flood: 10000 so far; latest: last");
  }
}
