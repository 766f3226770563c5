# Three nodes of KurrentDB, as EventStoreDB is now called, and two ledger servers. See docs/operations.md.
name: vitae-cluster

x-node: &node
  image: &image ${ESDB_IMAGE:-docker.kurrent.io/kurrent-lts/kurrentdb:26.0.3}
  depends_on:
    volume-owner:
      condition: service_completed_successfully
  restart: unless-stopped
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:2113/health/live"]
    interval: 5s
    timeout: 5s
    retries: 24

# Both lines of images read this prefix.
x-node-settings: &node-settings
  EVENTSTORE_CLUSTER_SIZE: 3
  EVENTSTORE_DISCOVER_VIA_DNS: "false"
  EVENTSTORE_NODE_PORT: 2113
  EVENTSTORE_RUN_PROJECTIONS: None
  EVENTSTORE_TELEMETRY_OPTOUT: "true"
  # No TLS and no logins, so no node publishes a port.
  EVENTSTORE_INSECURE: "true"

x-ledger: &ledger
  build: .
  restart: unless-stopped
  init: true
  # Started, not healthy: two nodes are a quorum, and a ledger waits for one by itself.
  depends_on: [node-1, node-2, node-3]
  environment: &ledger-settings
    VITAE_ESDB: esdb://172.29.74.11:2113,172.29.74.12:2113,172.29.74.13:2113?tls=false
    # The address in links. Without it they would name a container.
    VITAE_URL: ${VITAE_URL:-http://127.0.0.1:${VITAE_PORT:-7420}}
    # Passed on only if set, in the shell or in .env.
    VITAE_TOKEN:
    VITAE_TRUST_PROXY:
    VITAE_CORS:
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7420/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
    interval: 10s
    timeout: 10s
    start_period: 120s

services:
  node-1:
    <<: *node
    environment:
      <<: *node-settings
      EVENTSTORE_REPLICATION_IP: 172.29.74.11
      EVENTSTORE_ADVERTISE_HOST_TO_CLIENT_AS: 172.29.74.11
      EVENTSTORE_GOSSIP_SEED: 172.29.74.12:2113,172.29.74.13:2113
    networks:
      default:
        ipv4_address: 172.29.74.11
    volumes:
      # Images up to 24.10 use the first folder of each pair, and KurrentDB's the second.
      - node-1-data:/var/lib/eventstore
      - node-1-data:/var/lib/kurrentdb
      - node-1-logs:/var/log/eventstore
      - node-1-logs:/var/log/kurrentdb

  node-2:
    <<: *node
    environment:
      <<: *node-settings
      EVENTSTORE_REPLICATION_IP: 172.29.74.12
      EVENTSTORE_ADVERTISE_HOST_TO_CLIENT_AS: 172.29.74.12
      EVENTSTORE_GOSSIP_SEED: 172.29.74.11:2113,172.29.74.13:2113
    networks:
      default:
        ipv4_address: 172.29.74.12
    volumes:
      - node-2-data:/var/lib/eventstore
      - node-2-data:/var/lib/kurrentdb
      - node-2-logs:/var/log/eventstore
      - node-2-logs:/var/log/kurrentdb

  node-3:
    <<: *node
    environment:
      <<: *node-settings
      EVENTSTORE_REPLICATION_IP: 172.29.74.13
      EVENTSTORE_ADVERTISE_HOST_TO_CLIENT_AS: 172.29.74.13
      EVENTSTORE_GOSSIP_SEED: 172.29.74.11:2113,172.29.74.12:2113
    networks:
      default:
        ipv4_address: 172.29.74.13
    volumes:
      - node-3-data:/var/lib/eventstore
      - node-3-data:/var/lib/kurrentdb
      - node-3-logs:/var/log/eventstore
      - node-3-logs:/var/log/kurrentdb

  # Each line of images runs as another user, so this gives the volumes to the image's own, and ends.
  volume-owner:
    image: *image
    user: root
    network_mode: none
    entrypoint: [sh, -c, 'chown -R "$$(id -u kurrent 2>/dev/null || id -u eventstore)" /volumes']
    healthcheck:
      disable: true
    volumes:
      - node-1-data:/volumes/node-1-data
      - node-1-logs:/volumes/node-1-logs
      - node-2-data:/volumes/node-2-data
      - node-2-logs:/volumes/node-2-logs
      - node-3-data:/volumes/node-3-data
      - node-3-logs:/volumes/node-3-logs

  ledger-1:
    <<: *ledger
    # With a token, it runs the Discord bot too. A log has one bot.
    command: vitae serve ${VITAE_DISCORD_TOKEN:+--discord}
    environment:
      <<: *ledger-settings
      VITAE_COMMAND: docker compose --file docker-compose.cluster.yml exec ledger-1 vitae
      VITAE_DISCORD_TOKEN:
    ports:
      - 127.0.0.1:${VITAE_PORT:-7420}:7420
    volumes:
      - ledger-1-data:/data

  ledger-2:
    <<: *ledger
    environment:
      <<: *ledger-settings
      VITAE_COMMAND: docker compose --file docker-compose.cluster.yml exec ledger-2 vitae
    ports:
      - 127.0.0.1:${VITAE_SECOND_PORT:-7421}:7420
    volumes:
      - ledger-2-data:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.74.0/24
          # The ledgers' addresses come from here, clear of the nodes' fixed ones.
          ip_range: 172.29.74.128/25

volumes:
  node-1-data:
  node-1-logs:
  node-2-data:
  node-2-logs:
  node-3-data:
  node-3-logs:
  ledger-1-data:
  ledger-2-data:
