# Two images from one file: `web`, which is small, and `worker`, which adds the models with PyTorch for the CPU.
FROM python:3.12-slim-bookworm AS base
ENV PIP_NO_CACHE_DIR=1 \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PYTHONUNBUFFERED=1 \
    UTHAN_HOME=/data \
    HF_HOME=/models/hub \
    MTBIAS_CACHE=/models/converted
RUN useradd --uid 10001 --create-home uthan \
    && install -d -o uthan -g uthan -m 700 /data /models
WORKDIR /source
COPY . .
RUN pip install --constraint constraints.txt ".[postgres,labelstudio]"

FROM base AS worker
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch==2.13.0 \
    && pip install --constraint constraints.txt ".[models]"
USER 10001
WORKDIR /data
CMD ["uthan", "worker"]

FROM base AS web
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["uthan", "web", "--host", "0.0.0.0"]
