# Caddy, the workers, PostgreSQL and Redis. docs/serving.md is the manual.
name: emperor

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # unlike the default, it rotates

services:
  caddy:
    <<: *service
    image: caddy:2
    # Without any slash at the end of EMPEROR_URL.
    command: [sh, -c, 'EMPEROR_URL="$${EMPEROR_URL%/}" exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      EMPEROR_URL: ${EMPEROR_URL}
      EMPEROR_WORKERS: site:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  site:
    <<: *service
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [emperor, serve, --host, 0.0.0.0, --workers, "${WORKERS:-2}"]
    env_file: .env
    environment:
      EMPEROR_URL: ${EMPEROR_URL:?Copy .env.example to .env and fill it in}
      SECRET_KEY: ${SECRET_KEY:?Set it in .env}
      DATABASE_URL: postgres://emperor:${POSTGRES_PASSWORD:?Set it in .env}@postgres/emperor
      REDIS_URL: redis://redis:6379/0
      # Wherever Docker puts the network. No port is published, so only Caddy passes requests on.
      EMPEROR_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    volumes: ["data:/data"] # with the backups
    init: true
    stop_grace_period: 15s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536 # one for each socket

  postgres:
    <<: *service
    # With its Debian release, since a new glibc may sort text otherwise, and so spoil indexes.
    image: postgres:17-trixie
    environment:
      POSTGRES_USER: emperor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets up a new database answers only on the Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, emperor]
      interval: 2s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""] # it holds nothing that must last
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

networks:
  default:
    enable_ipv6: true # or every visitor over IPv6 would seem to come from Docker's gateway

volumes:
  certificates:
  data:
  database:
