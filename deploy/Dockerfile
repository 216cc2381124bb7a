# From the repository's root: docker build -f deploy/Dockerfile -t sluice .

FROM debian:12-slim AS build
WORKDIR /src/sluice
COPY scripts/packages scripts/
RUN scripts/packages deb
COPY . ./
RUN scripts/deb

FROM debian:12-slim
COPY --from=build /src/sluice/build/sluice_*.deb /tmp/
# NVIDIA's container toolkit mounts the host's Vulkan driver, which needs libegl1 and libxext6 even
# without a display. The user has a fixed number, so that a volume stays its own in a later image.
RUN groupadd --gid 999 sluice \
    && useradd --system --uid 999 --gid 999 --home-dir /var/lib/sluice sluice \
    && apt-get update -q \
    && DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
        /tmp/sluice_*.deb curl libvulkan1 libegl1 libxext6 \
    && rm -rf /tmp/sluice_*.deb /var/lib/apt/lists/*

# Without `graphics` the toolkit leaves Vulkan out.
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=graphics,compute,utility
ENV SLUICE_LISTEN=0.0.0.0:8080 SLUICE_DATA=/var/lib/sluice
USER 999:999
WORKDIR /var/lib/sluice
VOLUME /var/lib/sluice
EXPOSE 8080
HEALTHCHECK --start-period=60s \
    CMD curl -fsSk --noproxy '*' "http${SLUICE_TLS_CERT:+s}://127.0.0.1:${SLUICE_LISTEN##*:}/healthz"
ENTRYPOINT ["sluice"]
CMD ["serve"]
