# docs/operating.md says how to build and run this.
FROM docker.io/library/rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --profile dist --locked

FROM docker.io/library/debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10000 --create-home --home-dir /data idlequest
COPY --from=build /src/target/dist/idlequest /usr/local/bin/
USER idlequest
WORKDIR /data
VOLUME /data
ENTRYPOINT ["idlequest"]
CMD ["run"]
