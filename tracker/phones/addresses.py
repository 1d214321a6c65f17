"""The laptop's addresses, and listening on one."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
from msgspec import Struct

from tracker.engine.errors import Refused
from tracker.storage.files import cause

USUAL_PORT = 8642
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_NOT_THE_ROOMS_NETWORK = re.compile(
    r"^(?:u?tun|tap|wg|ppp|zt|docker|veth|br-|virbr|bridge|vmnet|vbox)|vpn|virtual|tailscale|wireguard|vethernet",
    re.IGNORECASE,
)


class Address(Struct, frozen=True):
    """One that phones might reach."""

    host: str
    adapter: str


def addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[Address]:
    """The likeliest first: a home network's before a VPN's or a virtual machine's."""
    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for each in adapter.ips
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_link_local
    ]
    return sorted(found, key=_unlikeliness) or [Address(LOOPBACK, "this computer")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip = IPv4Address(address.host)
    is_virtual = bool(_NOT_THE_ROOMS_NETWORK.search(address.adapter))
    return ip.is_loopback, is_virtual, not ip.is_private, not address.host.startswith("192.168.")


def listen(host: str, port: int, *, or_any_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, UnicodeError) as error:
        if or_any_port:
            with suppress(OSError):
                return socket.create_server((host, 0), family=family)
        why = cause(error).partition(" (while")[0] if isinstance(error, OSError) else error
        raise Refused(f"Cannot listen on {host}, port {port}: {why}. Try another --host or --port.") from None


def url_of(host: str, port: int, token: str) -> str:
    host = addresses()[0].host if host == EVERY_ADDRESS else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{token}/"
