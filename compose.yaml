# A fixed name, so that a newer version in another folder finds the same volume.
name: dismay

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
