"""A real OpenAI-compatible server on loopback: `transformers serve`, with a very small chat model."""

import os
import sys
from contextlib import contextmanager

import pytest

from mtbias.models.endpoint import Endpoint
from mtbias.models.loading import resolve
from tests.support import needs
from tests.support.services import Service, free_port
from tests.support.small_models import CHAT


@contextmanager
def real_chat_server(model=CHAT):
    """Yields an `Endpoint`. Also for benchmarks."""
    for module in ("fastapi", "openai", "uvicorn"):
        needs.extra("test", module)
    folder, port = str(resolve(needs.hub_model(model)).folder), free_port()
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", folder, "--device", "cpu"]
    options = ["--dtype", "float32", "--host", "127.0.0.1", "--port", port, "--log-level", "warning"]
    with Service([*command, *options], port=port, env=os.environ | {"HF_HUB_OFFLINE": "1"}):
        yield Endpoint(f"http://127.0.0.1:{port}/v1", folder, timeout=300)


@pytest.fixture(scope="module")
def real_endpoint():
    with real_chat_server() as endpoint:
        yield endpoint


def environment(endpoint):
    """What makes `Endpoint.from_environment`, and so the commands, use this one."""
    return {"MTBIAS_ENDPOINT_URL": endpoint.url, "MTBIAS_ENDPOINT_MODEL": endpoint.model}
