"""Phones that drop off the Wi-Fi in the middle of a request to a server on loopback."""

import socket
import ssl
from contextlib import ExitStack, contextmanager

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding


def trusting_the_laptop(home):
    root = x509.load_pem_x509_certificates((home.path / "keys/https/server.pem").read_bytes())[-1]
    return ssl.create_default_context(cadata=root.public_bytes(Encoding.PEM).decode())


def connect(port, tls=None, timeout=20):
    plain = socket.create_connection(("127.0.0.1", port), timeout)
    return tls.wrap_socket(plain, server_hostname="127.0.0.1") if tls else plain


def head_of_post(path, length, **headers):
    fields = {"Host": "127.0.0.1", "Content-Length": length} | {k.replace("_", "-"): v for k, v in headers.items()}
    lines = [f"POST {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items() if value is not None)]
    return "\r\n".join([*lines, "", ""]).encode()


@contextmanager
def stalled(port, tls=None, *, silent=0, uploads=0):
    """`silent` connections say nothing at all, and `uploads` stop in the middle of a body."""
    with ExitStack() as held:
        for _ in range(uploads):
            upload = held.enter_context(connect(port, tls, timeout=120))
            upload.sendall(head_of_post("/j/sync", 5000, Authorization=f"Bearer {'a' * 48}") + b'{"records": [')
        for _ in range(silent):
            held.enter_context(connect(port))
        yield
