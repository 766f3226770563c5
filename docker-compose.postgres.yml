# One PostgreSQL server that holds the log, and two ledger servers. See docs/postgres-log.md.
name: vitae-postgres

x-ledger: &ledger
  build: .
  restart: unless-stopped
  init: true
  # With a token, whichever starts first runs the Discord bot, and the other stands by.
  command: vitae serve ${VITAE_DISCORD_TOKEN:+--discord}
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    VITAE_POSTGRES_LOG: postgres://vitae_log@postgres:5432/vitae
    PGPASSWORD: ${LOG_PASSWORD:-vitae-log}
    VITAE_COMMAND: docker compose --file docker-compose.postgres.yml exec ledger-1 vitae
    # The address in links. Without it they would name a container.
    VITAE_URL: ${VITAE_URL:-http://127.0.0.1:${VITAE_PORT:-7420}}
    # Passed on only if set, in the shell or in .env.
    VITAE_TOKEN:
    VITAE_TRUST_PROXY:
    VITAE_CORS:
    VITAE_DISCORD_TOKEN:
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7420/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
    interval: 10s
    timeout: 10s
    start_period: 60s

services:
  # It publishes no port.
  postgres:
    image: ${POSTGRES_IMAGE:-postgres:15}
    restart: unless-stopped
    environment:
      # The passwords are set at the first start. Choose your own before it, in the shell or in .env.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-vitae-admin}
      LOG_PASSWORD: ${LOG_PASSWORD:-vitae-log}
      PGDATA: /var/lib/postgresql/data
    configs:
      - source: log-role
        target: /docker-entrypoint-initdb.d/log-role.sql
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed until the role has been made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      timeout: 5s
      retries: 24

  ledger-1:
    <<: *ledger
    ports:
      - 127.0.0.1:${VITAE_PORT:-7420}:7420
    volumes:
      - ledger-1-data:/data

  ledger-2:
    <<: *ledger
    ports:
      - 127.0.0.1:${VITAE_SECOND_PORT:-7421}:7420
    volumes:
      - ledger-2-data:/data

configs:
  log-role:
    content: |
      \getenv password LOG_PASSWORD
      CREATE ROLE vitae_log LOGIN PASSWORD :'password';
      CREATE DATABASE vitae OWNER vitae_log;

volumes:
  postgres-data:
  ledger-1-data:
  ledger-2-data:
