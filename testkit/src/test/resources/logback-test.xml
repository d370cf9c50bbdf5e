<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <logger name="org" level="off"/>
  <root level="warn"><appender-ref ref="console"/></root>
</configuration>
