# Three regions, Postgres and Redis on one machine. See docs/deploy.md.
#
#   docker compose up
#   docker compose --env-file deploy/kafka.env up    # with history going through Kafka
name: pinrelay

x-pinrelay: &pinrelay
  build:
    context: .
    dockerfile: deploy/Dockerfile
  env_file:
    - path: .env
      required: false
  # They also stop in the reverse order, so nodes drain while Postgres is still there.
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
    kafka:
      condition: service_healthy
      required: false
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s

x-node: &node
  <<: *pinrelay
  healthcheck:
    test: [CMD, /opt/pinrelay/ready]
    interval: 5s
    timeout: 5s
    start_period: 2m

x-settings: &settings
  PINRELAY_SETTINGS: /run/passwords/pinrelay.env
  PINRELAY_ENTRY_HOST: localhost
  PINRELAY_KAFKA: ${PINRELAY_KAFKA:-}
  PINRELAY_PROCESSOR: ${PINRELAY_PROCESSOR:-}

services:
  # Each node has the same ports inside as on the host, so the addresses that it prints are true.
  eu:
    <<: *node
    environment:
      <<: *settings
      PINRELAY_NODE: eu
      PINRELAY_REGION: eu
      PINRELAY_PORTS: 8080
      PINRELAY_TLS_PORTS: 9443
      PINRELAY_CLUSTER_ADDRESS: 10.213.57.11:5701
    networks:
      default:
        ipv4_address: 10.213.57.11
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:9443:9443"]
    volumes: ["eu:/var/lib/pinrelay", "passwords:/run/passwords:ro"]

  us:
    <<: *node
    environment:
      <<: *settings
      PINRELAY_NODE: us
      PINRELAY_REGION: us
      PINRELAY_PORTS: 8081
      PINRELAY_TLS_PORTS: 9444
      PINRELAY_CLUSTER_ADDRESS: 10.213.57.12:5701
    networks:
      default:
        ipv4_address: 10.213.57.12
    ports: ["127.0.0.1:8081:8081", "127.0.0.1:9444:9444"]
    volumes: ["us:/var/lib/pinrelay", "passwords:/run/passwords:ro"]

  asia:
    <<: *node
    environment:
      <<: *settings
      PINRELAY_NODE: asia
      PINRELAY_REGION: asia
      PINRELAY_PORTS: 8082
      PINRELAY_TLS_PORTS: 9445
      PINRELAY_CLUSTER_ADDRESS: 10.213.57.13:5701
    networks:
      default:
        ipv4_address: 10.213.57.13
    ports: ["127.0.0.1:8082:8082", "127.0.0.1:9445:9445"]
    volumes: ["asia:/var/lib/pinrelay", "passwords:/run/passwords:ro"]

  # Makes up the passwords of Postgres and Redis at the first start, and exits.
  passwords:
    image: postgres:17
    command:
      - bash
      - -ec
      - |
        cd /run/passwords
        for store in postgres redis; do
          [ -s $$store ] || od -An -N16 -tx1 /dev/urandom | tr -d ' \n' >$$store
        done
        echo "requirepass $$(<redis)" >redis.conf
        echo "PINRELAY_DATABASE_URL=postgres://pinrelay:$$(<postgres)@postgres/pinrelay" >pinrelay.env
        echo "PINRELAY_REDIS_URL=redis://default:$$(<redis)@redis" >>pinrelay.env
        sync -- *
    network_mode: none
    volumes: ["passwords:/run/passwords"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pinrelay
      POSTGRES_PASSWORD_FILE: /run/passwords/postgres
      POSTGRES_INITDB_ARGS: --data-checksums
    depends_on:
      passwords:
        condition: service_completed_successfully
    healthcheck:
      # Over TCP, because a temporary server answers on the Unix socket during the first start.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pinrelay]
      interval: 2s
      start_period: 2m
    volumes: ["postgres:/var/lib/postgresql/data", "passwords:/run/passwords:ro"]
    shm_size: 256mb
    restart: unless-stopped
    stop_grace_period: 1m

  # Only a cache, so it keeps nothing.
  redis:
    image: redis:7
    command: [redis-server, /run/passwords/redis.conf, --save, "", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
    depends_on:
      passwords:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /run/passwords/redis) redis-cli ping | grep PONG"]
      interval: 2s
      start_period: 1m
    volumes: ["passwords:/run/passwords:ro"]
    restart: unless-stopped

  kafka:
    profiles: [kafka]
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_HEAP_OPTS: -Xmx512m
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]
      interval: 2s
      start_period: 2m
    volumes: ["kafka:/var/lib/kafka/data"]
    restart: unless-stopped
    stop_grace_period: 1m

  processor:
    <<: *pinrelay
    profiles: [kafka]
    command: [processor]
    environment:
      PINRELAY_SETTINGS: /run/passwords/pinrelay.env
      PINRELAY_KAFKA: ${PINRELAY_KAFKA:-}
    volumes: ["passwords:/run/passwords:ro"]

networks:
  default:
    ipam:
      config:
        # A cluster address is a private IP address, not a name. The other services get theirs from the upper half.
        - subnet: 10.213.57.0/24
          ip_range: 10.213.57.128/25

volumes:
  eu:
  us:
  asia:
  passwords:
  postgres:
  kafka:
