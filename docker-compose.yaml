# The DAGs on Celery workers: see docs/cluster.md. `make cluster` starts this file's services too,
# as plain processes. It reads `entrypoint`, `command`, `environment`, `volumes`, `healthcheck`,
# `depends_on` and `deploy.replicas`, and moves each of `x-ports` to a free one on loopback.
name: filwordnet

x-ports: [5432, 6379, 8080, 8333, 8793, 8794, 8888, 9333, 9340, 18333, 18888, 19333, 19340]

x-confined: &confined
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  restart: unless-stopped
  logging: {driver: local}

x-settings: &settings
  AIRFLOW_CONFIG: /keys/airflow.cfg
  AIRFLOW__API__BASE_URL: ${PUBLIC_URL:-http://127.0.0.1:${PORT:-8080}}
  AIRFLOW__API__INSTANCE_NAME: FilWordNet
  AIRFLOW__CELERY__WORKER_CONCURRENCY: "4"
  AIRFLOW__CORE__AUTH_MANAGER: airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager
  AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT: "120"
  AIRFLOW__CORE__DAGS_FOLDER: /opt/filwordnet/dags
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__PLUGINS_FOLDER: /opt/filwordnet/plugins
  AIRFLOW__DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT: "180"
  AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL: "600"
  AIRFLOW__FAB__CONFIG_FILE: /home/filwordnet/webserver_config.py
  AIRFLOW__LOGGING__COLORED_CONSOLE_LOG: "false"
  AIRFLOW__LOGGING__DELETE_LOCAL_LOGS: "true"
  AIRFLOW__LOGGING__REMOTE_BASE_LOG_FOLDER: s3://filwordnet/logs
  AIRFLOW__LOGGING__REMOTE_LOGGING: "true"
  AIRFLOW__LOGGING__TRIGGER_LOG_SERVER_PORT: "8794"
  AIRFLOW__LOGGING__WORKER_LOG_SERVER_PORT: "8793"
  AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT: "60"
  AWS_DEFAULT_REGION: us-east-1
  AWS_EC2_METADATA_DISABLED: "true"
  AWS_ENDPOINT_URL: http://storage:8333
  AWS_SHARED_CREDENTIALS_FILE: /keys/aws-credentials
  FILWORDNET_CONFIG: /config
  FILWORDNET_GPU_WORKERS: ${GPU_WORKERS:-0}
  FILWORDNET_HOME: s3://filwordnet/wordnet
  FILWORDNET_INBOX: s3://filwordnet/inbox
  FILWORDNET_WORKERS: ${WORKERS:-2}
  HF_HOME: /models
  HF_HUB_DISABLE_PROGRESS_BARS: "1"
  HF_HUB_DISABLE_TELEMETRY: "1"

# An empty folder in place of a mistyped one would bring back the default retention.
x-config: &config
  type: bind
  source: ${FILWORDNET_CONFIG:-./deploy/config}
  target: /config
  read_only: true
  bind: {create_host_path: false}

x-airflow: &airflow
  <<: *confined
  build:
    context: .
    args: {TORCH_INDEX: "${TORCH_INDEX:-}"}
  user: "50000"
  environment: *settings
  volumes: ["keys:/keys:ro", *config]
  depends_on:
    setup: {condition: service_completed_successfully}

# Workers read the open web, so they get no key to the database, the Connections or the logins.
x-worker: &worker
  <<: *airflow
  volumes: ["worker-keys:/keys:ro", "models:/models", *config]
  depends_on:
    api-server: {condition: service_healthy}

x-after-keys: &after-keys
  keys: {condition: service_completed_successfully}

x-patience: &patience
  interval: 10s
  timeout: 10s
  start_period: 5m

services:
  keys:
    <<: *airflow
    command: python -m cluster keys /keys /worker-keys postgres:5432 redis:6379
    volumes: ["keys:/keys", "worker-keys:/worker-keys"]
    depends_on: {}
    restart: "no"

  postgres:
    <<: *confined
    image: postgres:15-bookworm
    user: postgres
    command: postgres -h 0.0.0.0 -p 5432
    environment:
      PGDATA: /var/lib/postgresql/data
      POSTGRES_DB: postgres
      POSTGRES_PASSWORD_FILE: /keys/postgres-password
      POSTGRES_USER: airflow
    volumes: ["keys:/keys:ro", "postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *patience
      test: pg_isready -h 127.0.0.1 -p 5432 -U airflow -d postgres
    depends_on: *after-keys

  redis:
    <<: *confined
    image: redis:7-bookworm
    user: redis
    command: redis-server /keys/redis.conf --bind 0.0.0.0 --port 6379 --dir /data --appendonly yes
    volumes: ["keys:/keys:ro", "redis:/data"]
    depends_on: *after-keys

  # Only the S3 gateway listens beyond the container's own loopback. With its index in memory, as
  # by default, SeaweedFS acknowledges small writes to a full disk and has lost them at its next start.
  storage:
    <<: *confined
    image: chrislusf/seaweedfs:4.18
    user: "1000:1000"
    entrypoint: weed -logtostderr -config_dir=/keys
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1
      -master.port=9333 -master.port.grpc=19333 -master.telemetry=false
      -master.volumeSizeLimitMB=1024
      -volume.port=9340 -volume.port.grpc=19340 -volume.max=10000 -volume.preStopSeconds=0
      -volume.index=leveldb
      -filer -filer.port=8888 -filer.port.grpc=18888
      -s3 -s3.ip.bind=0.0.0.0 -s3.port=8333 -s3.port.grpc=18333 -s3.port.iceberg=0
      -s3.iam=false -s3.config=/keys/s3.json
    volumes: ["keys:/keys:ro", "storage:/data"]
    healthcheck:
      <<: *patience
      test: curl --fail --silent http://127.0.0.1:8333/healthz
    depends_on: *after-keys

  setup:
    <<: *airflow
    command: python -m cluster setup /keys /opt/filwordnet/dags/pools.json
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
      storage: {condition: service_healthy}
    restart: "no"

  api-server:
    <<: *airflow
    command: airflow api-server --host 0.0.0.0 --port 8080 --proxy-headers
    environment:
      <<: *settings
      # A proxy on the host arrives from Docker's gateway, whose address is not known here.
      FORWARDED_ALLOW_IPS: "*"
    ports: ["127.0.0.1:${PORT:-8080}:8080"]
    healthcheck:
      <<: *patience
      test: curl --fail --silent http://127.0.0.1:8080/api/v2/version

  dag-processor:
    <<: *airflow
    command: airflow dag-processor

  scheduler:
    <<: *airflow
    command: airflow scheduler

  triggerer:
    <<: *airflow
    command: airflow triggerer

  worker:
    <<: *worker
    command: airflow celery worker --queues default
    deploy:
      replicas: ${WORKERS:-2}

  gpu-worker:
    <<: *worker
    command: airflow celery worker --queues gpu --concurrency 1
    deploy:
      replicas: ${GPU_WORKERS:-0}
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  # For one command: docker compose run --rm cli filwordnet status
  cli:
    <<: *airflow
    profiles: [cli]
    command: filwordnet status
    volumes: ["keys:/keys:ro", "models:/models", *config]
    depends_on: {}
    restart: "no"

volumes:
  keys:
  worker-keys:
  postgres:
  redis:
  storage:
  models:
