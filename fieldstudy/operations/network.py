"""The names by which phones on the same Wi-Fi can reach this laptop."""

import ipaddress
import socket

import ifaddr

from mtbias.errors import UserError

EVERYWHERE = "0.0.0.0"


def own_addresses() -> list[str]:
    """IPv4 addresses, with those typical of Wi-Fi and hotspots before those of containers and VPNs."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [a for a in map(ipaddress.ip_address, found) if not (a.is_loopback or a.is_link_local)]
    return sorted(map(str, usable), key=lambda address: (not address.startswith("192.168."), address))


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise cannot_listen(host, port, error) from error


def cannot_listen(host: str, port: int, error: OSError) -> UserError:
    return UserError(f"Cannot listen on {host}:{port}: {error.strerror or error}. Choose another --host or --port.")


def address(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
