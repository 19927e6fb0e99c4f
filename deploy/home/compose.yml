# One site on SQLite, with HTTPS. It needs a .env file beside it: see docs/hosting/keeping-it-running.md.
name: spiderette-home

services:
  site:
    build: ../..
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    logging:
      driver: local
    env_file: .env
    environment:
      SPIDERETTE_PROXY_COUNT: ${SPIDERETTE_PROXY_COUNT:-1}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging:
      driver: local
    environment:
      SPIDERETTE_URL: ${SPIDERETTE_URL:?put the site's address in deploy/home/.env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
