# One node of KurrentDB, as EventStoreDB is now called, and one ledger server. See docs/operations.md.
name: vitae

services:
  eventstore:
    image: &image ${ESDB_IMAGE:-docker.kurrent.io/kurrent-lts/kurrentdb:26.0.3}
    restart: unless-stopped
    depends_on:
      volume-owner:
        condition: service_completed_successfully
    environment:
      # Both lines of images read this prefix.
      EVENTSTORE_CLUSTER_SIZE: 1
      EVENTSTORE_NODE_PORT: 2113
      EVENTSTORE_RUN_PROJECTIONS: None
      EVENTSTORE_TELEMETRY_OPTOUT: "true"
      EVENTSTORE_ENABLE_ATOM_PUB_OVER_HTTP: "true" # for the stream browser
      # No TLS and no logins: whoever reaches the port can read and write the whole log.
      EVENTSTORE_INSECURE: "true"
    ports:
      - 127.0.0.1:${ESDB_PORT:-2113}:2113
    volumes:
      # Images up to 24.10 use the first folder of each pair, and KurrentDB's the second.
      - eventstore-data:/var/lib/eventstore
      - eventstore-data:/var/lib/kurrentdb
      - eventstore-logs:/var/log/eventstore
      - eventstore-logs:/var/log/kurrentdb
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:2113/health/live"]
      interval: 5s
      timeout: 5s
      retries: 24

  # Each line of images runs as another user, so this gives the volumes to the image's own, and ends.
  volume-owner:
    image: *image
    user: root
    network_mode: none
    entrypoint: [sh, -c, 'chown -R "$$(id -u kurrent 2>/dev/null || id -u eventstore)" /volumes']
    healthcheck:
      disable: true
    volumes:
      - eventstore-data:/volumes/eventstore-data
      - eventstore-logs:/volumes/eventstore-logs

  ledger:
    build: .
    # With a token, it runs the Discord bot too.
    command: vitae serve ${VITAE_DISCORD_TOKEN:+--discord}
    restart: unless-stopped
    init: true
    depends_on:
      eventstore:
        condition: service_healthy
    environment:
      VITAE_ESDB: esdb://eventstore:2113?tls=false
      # The address in links. Without it they would name the container.
      VITAE_URL: ${VITAE_URL:-http://127.0.0.1:${VITAE_PORT:-7420}}
      VITAE_COMMAND: docker compose exec ledger vitae
      # Passed on only if set, in the shell or in .env.
      VITAE_TOKEN:
      VITAE_TRUST_PROXY:
      VITAE_CORS:
      VITAE_DISCORD_TOKEN:
    ports:
      - 127.0.0.1:${VITAE_PORT:-7420}:7420
    volumes:
      - ledger-data:/data
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:7420/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      timeout: 10s
      start_period: 60s

  # The rest start only with --profile dashboards. See docs/postgres.md.
  postgres:
    profiles: [dashboards]
    image: ${POSTGRES_IMAGE:-postgres:15}
    restart: unless-stopped
    environment:
      POSTGRES_DB: vitae
      # The passwords are set at the first start. Choose your own before it, in the shell or in .env.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-vitae-admin}
      MIRROR_PASSWORD: ${MIRROR_PASSWORD:-vitae-mirror}
      READER_PASSWORD: ${READER_PASSWORD:-vitae-reader}
      PGDATA: /var/lib/postgresql/data
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - postgres-data:/var/lib/postgresql/data
      - ./dashboards/roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    healthcheck:
      # Over TCP, which stays closed until the roles have been made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      timeout: 5s
      retries: 24

  mirror:
    profiles: [dashboards]
    build: .
    restart: unless-stopped
    init: true
    command: vitae mirror ${MIRROR_FLAGS:-}
    depends_on:
      eventstore:
        condition: service_healthy
      postgres:
        condition: service_healthy
    environment:
      VITAE_ESDB: esdb://eventstore:2113?tls=false
      VITAE_COMMAND: docker compose exec mirror vitae
      VITAE_POSTGRES: postgres://vitae_mirror@postgres:5432/vitae
      PGPASSWORD: ${MIRROR_PASSWORD:-vitae-mirror}
    volumes:
      - mirror-data:/data
    healthcheck:
      disable: true # the image's own asks a server, and this serves nothing

  grafana:
    profiles: [dashboards]
    image: ${GRAFANA_IMAGE:-grafana/grafana:12.1.0}
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      READER_PASSWORD: ${READER_PASSWORD:-vitae-reader}
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/boards/campaign.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports:
      - 127.0.0.1:${GRAFANA_PORT:-3000}:3000
    volumes:
      - grafana-data:/var/lib/grafana
      - ./dashboards/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./dashboards/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./dashboards/grafana/${GRAFANA_LANG:-en}:/etc/grafana/boards:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      timeout: 5s
      start_period: 60s

volumes:
  eventstore-data:
  eventstore-logs:
  ledger-data:
  postgres-data:
  mirror-data:
  grafana-data:
