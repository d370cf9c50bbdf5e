<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d{HH:mm:ss.SSS} %level %logger{0} %msg%n</pattern></encoder>
  </appender>
  <logger name="org.apache" level="off"/>
  <logger name="dev.shardway.internal.cluster.Listeners" level="off"/>
  <root level="warn"><appender-ref ref="console"/></root>
</configuration>
