<configuration>
  <root level="warn"/>
</configuration>
