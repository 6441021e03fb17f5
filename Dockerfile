# Airflow, the DAGs and the library: the image of every such service in docker-compose.yaml.
FROM debian:bookworm-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates chromium chromium-driver curl python3-venv \
    && rm -rf /var/lib/apt/lists/*

# Docker's default seccomp profile denies the namespaces that Chromium's own sandbox needs.
RUN echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"' > /etc/chromium.d/container

# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 50000 --create-home filwordnet \
    && install --directory --owner filwordnet /opt/filwordnet /keys /worker-keys /models

USER 50000
WORKDIR /opt/filwordnet
ENV HOME=/home/filwordnet PATH=/opt/filwordnet/.venv/bin:$PATH

# PyPI's torch brings gigabytes of CUDA libraries. Name PyTorch's CPU index here to leave them out.
ARG TORCH_INDEX
COPY --chown=50000 deploy/requirements.txt deploy/
RUN python3 -m venv .venv \
    && pip install --no-cache-dir uv \
    && grep -v '^torch==' deploy/requirements.txt | uv pip install --no-cache --no-deps -r - \
    && pip install --no-cache-dir --no-compile ${TORCH_INDEX:+--index-url "$TORCH_INDEX"} \
        "$(grep '^torch==' deploy/requirements.txt)"

COPY --chown=50000 . .
RUN uv pip install --no-cache --no-deps --editable .
