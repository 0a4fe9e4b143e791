# One node with its embedded Postgres. See docs/deploy.md.
#
#   docker compose -f compose.single.yaml up
name: pinrelay-single

services:
  node:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      # The default, a container's host name, is new after each upgrade.
      PINRELAY_NODE: single
      PINRELAY_ENTRY_HOST: ${PINRELAY_ENTRY_HOST:-localhost}
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:8080:8080
      - ${PUBLISH_ON:-127.0.0.1}:1883:1883
      - ${PUBLISH_ON:-127.0.0.1}:9443:9443
      - ${PUBLISH_ON:-127.0.0.1}:8883:8883
    volumes: ["data:/var/lib/pinrelay"]
    healthcheck:
      test: [CMD, /opt/pinrelay/ready]
      interval: 5s
      timeout: 5s
      start_period: 2m
    # Postgres detaches from the node, so something else must collect it when it ends.
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
