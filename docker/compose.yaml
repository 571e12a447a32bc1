# Copy example.env to .env and fill it in, then: docker compose up --detach --build

x-uthan: &uthan
  build: { context: .., dockerfile: docker/Dockerfile, target: web }
  restart: unless-stopped
  init: true
  environment:
    UTHAN_DOMAIN: ${UTHAN_DOMAIN:?Set UTHAN_DOMAIN in docker/.env}
    UTHAN_LOG_LEVEL: INFO
    UTHAN_TIME_ZONE: ${UTHAN_TIME_ZONE:-Asia/Dhaka}
    UTHAN_WEB_PROCESSES: ${UTHAN_WEB_PROCESSES:-2}
    DATABASE_URL: postgres://uthan:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in docker/.env}@postgres/uthan
    REDIS_URL: redis://redis/0
  volumes: [data:/data, models:/models]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  logging: &logging
    driver: local

x-slow-check: &slow-check
  interval: 2m
  timeout: 30s
  start_period: 1m

services:
  caddy:
    image: caddy:2.10-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      UTHAN_DOMAIN: ${UTHAN_DOMAIN}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
    logging: *logging

  web:
    <<: *uthan
    command: [uthan, web, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready')"]
      interval: 10s
      start_period: 2m

  quick-worker:
    <<: *uthan
    # The worker's image, because a study's own scorer may be a neural one.
    build: &worker-build { context: .., dockerfile: docker/Dockerfile, target: worker }
    command: [uthan, worker, --queue, quick]
    healthcheck:
      <<: *slow-check
      test: [CMD, uthan, doctor, --only, quick_worker]

  model-worker:
    <<: *uthan
    build: *worker-build
    command: [uthan, worker, --queue, models, --threads, "1"]
    healthcheck:
      <<: *slow-check
      test: [CMD, uthan, doctor, --only, model_worker]

  scheduler:
    <<: *uthan
    command: [uthan, scheduler]
    healthcheck:
      <<: *slow-check
      test: [CMD, uthan, doctor, --only, scheduler]

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: uthan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    # By default an error's log line quotes the statement and the row, answers included.
    command: [postgres, --log_min_error_statement=panic, --log_error_verbosity=terse]
    shm_size: 256m
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, uthan]
      interval: 5s
    logging: *logging

  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    # Nothing to keep: a job is a row in PostgreSQL.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    logging: *logging

volumes:
  certificates:
  data:
  models:
  postgres:
