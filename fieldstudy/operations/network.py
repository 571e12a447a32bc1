"""The names by which phones on the same Wi-Fi can reach this laptop."""

import importlib.util
import ipaddress
import re
import socket
import sys

import ifaddr

from mtbias.errors import UserError

EVERYWHERE = "0.0.0.0"
# Not the word "virtual": Windows' own hotspot is a "Wi-Fi Direct Virtual Adapter".
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|podman|cni|vboxnet|vmnet|u?tun\d|tap\d|wg\d|zt)"
    r"|hyper-v|virtualbox|vmware|parallels|vpn|wireguard|wintun|tap-windows|tailscale|zerotier|anyconnect",
    re.IGNORECASE,
)


def own_addresses() -> list[str]:
    """IPv4 addresses, with those typical of Wi-Fi and hotspots before those of containers and VPNs."""
    found = _addresses()
    return sorted(found, key=lambda address: (found[address], not address.startswith("192.168."), address))


def virtual_addresses() -> set[str]:
    """Those of containers, virtual machines and VPNs, which come and go and which no phone is on."""
    return {address for address, virtual in _addresses().items() if virtual}


def _addresses() -> dict[str, bool]:
    """Each address, and whether its adapter is virtual."""
    return {
        ip.ip: bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ((one := ipaddress.ip_address(ip.ip)).is_loopback or one.is_link_local)
    }


def why_no_https() -> str:
    """Empty where the laptop can make certificates."""
    if importlib.util.find_spec("cryptography"):
        return ""
    return (
        "--https needs the package cryptography, which is not installed on an Intel Mac: its last build there, 48.0.1, "
        "has a known flaw in PKCS#7 decryption. Uthan uses none of that. To take it anyway, run "
        f'{sys.executable} -m pip install "cryptography<49"'
    )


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
