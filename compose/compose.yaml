# Trino with an Iceberg catalog on PostgreSQL and MinIO: docker compose -f compose/compose.yaml up --wait
name: fieldproof

services:
  postgres:
    image: ${FIELDPROOF_POSTGRES_IMAGE:-postgres:18.0}
    env_file: lake.env
    volumes:
      - ./catalog.sql:/docker-entrypoint-initdb.d/catalog.sql:ro
    healthcheck:
      # Over TCP, because the server that runs catalog.sql listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s
      retries: 30

  minio:
    # Silo is a maintained build of MinIO, whose own images can no longer be pulled.
    image: ${FIELDPROOF_MINIO_IMAGE:-pgsty/silo:RELEASE.2026-09-16T00-00-00Z}
    command: [server, /data]
    env_file: lake.env
    ports:
      - 127.0.0.1:${FIELDPROOF_MINIO_PORT:-9000}:9000
    healthcheck:
      # Healthy means that the bucket exists, so the check makes it.
      test:
        - CMD-SHELL
        - MC_HOST_here=http://$$MINIO_ROOT_USER:$$MINIO_ROOT_PASSWORD@127.0.0.1:9000 mc mb --ignore-existing here/lake
      interval: 2s
      retries: 30

  trino:
    image: ${FIELDPROOF_TRINO_IMAGE:-trinodb/trino:483}
    env_file: lake.env
    volumes:
      - ./lake.properties:/etc/trino/catalog/lake.properties:ro
    ports:
      - 127.0.0.1:${FIELDPROOF_TRINO_PORT:-8080}:8080
    depends_on:
      postgres:
        condition: service_healthy
      minio:
        condition: service_healthy
    healthcheck:
      # Trino reports that it has started before it can run a query.
      test: [CMD, trino, --execute, SHOW SCHEMAS FROM lake]
      interval: 5s
      timeout: 30s
      retries: 36
