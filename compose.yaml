# Put the token in .env, then run `docker compose up -d --build`. See docs/admins/hosts.md.
name: rackbot

services:
  rackbot:
    build: .
    user: "10001:10001"
    env_file: .env
    environment: # These win over .env.
      DATABASE_PATH: /data/rackbot.db
      MONITOR_PORT: "9464" # For the health check. It is not published.
    volumes:
      - data:/data
    restart: unless-stopped # The bot rations its own logins.
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    healthcheck:
      test: [CMD, python, -m, bot.monitoring.probe]
      interval: 30s
      timeout: 10s
      start_period: 60s
      retries: 3
    logging:
      driver: local # It rotates, where the default grows without end.

volumes:
  data:
    name: ${COMPOSE_PROJECT_NAME:-rackbot} # `docker compose -p second` has a volume of its own.
