# The build context is an unpacked archive: docker build -f deploy/Dockerfile -t shardway .
FROM eclipse-temurin:25-jre
RUN apt-get update \
  && apt-get install --yes --no-install-recommends curl libargon2-1 \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 10001 --create-home --home-dir /data shardway
COPY bin /opt/shardway/bin
COPY lib /opt/shardway/lib
COPY config /opt/shardway/config
ENV SHARDWAY_JAVA_OPTS="-XX:MaxRAMPercentage=60 -XX:+ExitOnOutOfMemoryError"
USER 10001
WORKDIR /data
ENTRYPOINT ["/opt/shardway/bin/shardway"]
CMD ["--help"]
