# From the top of a checkout: docker build -f deploy/Dockerfile -t pinrelay .

# The jars hold the native code for amd64 and arm64 alike, so Maven never runs under emulation.
FROM --platform=$BUILDPLATFORM eclipse-temurin:25-jdk-noble AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked deploy/package /opt/pinrelay

# Not Alpine: the embedded Postgres needs glibc.
FROM eclipse-temurin:25-jre-noble
RUN useradd --no-log-init --uid 10001 --home-dir /var/lib/pinrelay pinrelay \
    && install -d -m 700 -o pinrelay -g pinrelay /var/lib/pinrelay
COPY --from=build /opt/pinrelay /opt/pinrelay
# For faster starts, which the image can do without if this fails, as it may under emulation.
RUN /opt/pinrelay/pinrelay prepare || true
ENV PATH=/opt/pinrelay:$PATH
ENV PINRELAY_DATA_DIR=/var/lib/pinrelay
USER 10001:10001
WORKDIR /var/lib/pinrelay
VOLUME /var/lib/pinrelay
EXPOSE 8080 1883 9443 8883
ENTRYPOINT ["pinrelay"]
