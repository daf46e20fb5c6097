# A dedicated server for one game. docs/servers.md explains it.
#
# Build it in a folder that also holds Tickwork's Debian package, from `./dev package`, and the project as `game/`:
#
#     docker build -t my-game:1 .

FROM debian:12-slim

COPY tickwork_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/tickwork_*.deb \
    && rm -rf /tmp/tickwork_*.deb /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 tickwork

COPY game /game

# By number, so that Kubernetes can tell that it is not root. Save slots and caches go into its home.
USER 10001
WORKDIR /home/tickwork

# An image of a project that does not load is never made.
RUN tickwork check /game

EXPOSE 7777/udp

# No shell stands between, so SIGTERM reaches the server. It refuses to start until it is also given --key-file or
# --public, since whom to let in is not for an image to decide.
ENTRYPOINT ["tickwork", "serve", "/game", "--bind", "0.0.0.0", "--port", "7777"]
