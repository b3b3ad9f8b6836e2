# From the project's folder, with the token in .env:
#   docker compose -f deploy/compose.yaml up --build --detach
name: fourinarow

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    restart: unless-stopped
    cap_drop: [ALL]
    logging:
      driver: local # Rotates, unlike the default.

volumes:
  data:
