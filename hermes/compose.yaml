# Hermes Agent for Kai. Copy example.env to .env and fill it in, then: docker compose up -d
name: kai-hermes

services:
  hermes:
    # Hermes 0.21.5
    image: nousresearch/hermes-agent:v2026.9.24@sha256:fca358f12efd65bfaaca05884166f15c0e2788375ca30d77061ac1ebc96452b7
    command: [gateway, run]
    restart: unless-stopped
    env_file: .env
    environment:
      API_SERVER_ENABLED: "true"
      API_SERVER_HOST: 0.0.0.0
      API_SERVER_KEY: ${API_SERVER_KEY:?Set API_SERVER_KEY in .env}
      # The configuration is read-only, so that Hermes cannot unlock itself.
      HERMES_SKIP_CONFIG_MIGRATION: "1"
    ports:
      - ${LISTEN_ON:-127.0.0.1}:8642:8642
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - data:/opt/data
      - ./config.yaml:/opt/data/config.yaml:ro
    security_opt:
      - no-new-privileges:true
    mem_limit: 2g
    pids_limit: 512

volumes:
  data:
