# One EventStoreDB node and one ledger server. See docs/operations.md.
name: vitae

services:
  eventstore:
    image: ${ESDB_IMAGE:-docker.eventstore.com/eventstore/eventstoredb-ee:24.10}
    restart: unless-stopped
    environment:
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

  ledger:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      eventstore:
        condition: service_healthy
    environment:
      VITAE_ESDB: esdb://eventstore:2113?tls=false
      # The address in links. Without it they would name the container.
      VITAE_URL: ${VITAE_URL:-http://127.0.0.1:${VITAE_PORT:-7420}}
      # Passed on only if set, in the shell or in .env.
      VITAE_TOKEN:
      VITAE_TRUST_PROXY:
      VITAE_CORS:
    ports:
      - 127.0.0.1:${VITAE_PORT:-7420}:7420
    volumes:
      - ledger-data:/data
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:7420/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      timeout: 10s
      start_period: 60s

volumes:
  eventstore-data:
  eventstore-logs:
  ledger-data:
