"""The services of docker/compose.yaml, with its own commands and settings, run directly on loopback."""

import os
import shutil
import ssl
import urllib.request
from contextlib import ExitStack, suppress

import yaml

from tests.support import needs
from tests.support.servers import Home, wait_until
from tests.support.services import Postgres, Redis, Service, free_port

DOCKER = needs.ROOT / "docker"


def compose_services():
    return yaml.safe_load((DOCKER / "compose.yaml").read_text(encoding="utf-8"))["services"]


class Stack(ExitStack):
    def __init__(self, folder, data=None, **environment):
        super().__init__()
        self.folder, self.data, self.extra = folder, data, environment

    def __enter__(self):
        *_, caddy = needs.server_programs()
        services, web_port, port = compose_services(), free_port(), free_port()
        with ExitStack() as started:
            flags = [flag.removeprefix("--") for flag in services["postgres"]["command"][1:]]
            self.postgres, self.redis = (
                started.enter_context(Postgres(*flags, parent=self.data)),
                started.enter_context(Redis()),
            )
            fixed = {name: value for name, value in services["web"]["environment"].items() if "${" not in value}
            here = {"UTHAN_DOMAIN": f"localhost:{port}", "DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
            self.home = Home((self.data or self.folder) / "home", **(fixed | here | self.extra))
            self.services = {}
            for name, service in services.items():
                if service.get("command", [""])[0] == "uthan":
                    swaps = {"0.0.0.0": "127.0.0.1", "8000": web_port}
                    command = self.home.command(*(swaps.get(part, part) for part in service["command"][1:]))
                    process = Service(command, port=web_port if name == "web" else None, env=self.home.environment)
                    self.services[name] = started.enter_context(process)
            self.caddy = started.enter_context(self._caddy(caddy, port, web_port))
            self.url, self.web_port = f"https://localhost:{port}", web_port
            wait_until(self._is_ready, "Caddy's certificate")
            self.push(started.pop_all())
        return self

    def _caddy(self, program, port, web_port):
        shutil.copy(DOCKER / "Caddyfile", self.folder)
        options = f"skip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {free_port()}\n"
        (self.folder / "options.caddy").write_text(options)
        environment = os.environ | {"XDG_DATA_HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        environment |= {"UTHAN_DOMAIN": f"localhost:{port}", "UTHAN_UPSTREAM": f"127.0.0.1:{web_port}"}
        return Service([program, "run", "--config", self.folder / "Caddyfile"], port=port, env=environment)

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")

    def get(self, path):
        return urllib.request.urlopen(self.url + path, context=self.tls, timeout=60)

    def _is_ready(self):
        with suppress(OSError), self.get("/ready"):
            return True
        return False
