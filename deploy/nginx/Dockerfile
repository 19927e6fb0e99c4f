# The files are built in, so that `docker compose up --build` replaces the proxy whenever they change.
FROM nginx:1.28-alpine
ARG PROXY_SCHEME=https
ARG PROXY_IPV6=true
COPY nginx.conf upstream.conf proxy.conf /etc/nginx/
COPY ${PROXY_SCHEME}.conf /etc/nginx/server.conf
RUN [ "$PROXY_IPV6" = true ] || sed -i '/listen \[::\]/d' /etc/nginx/server.conf
