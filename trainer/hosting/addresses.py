"""Where a request comes from, and where other devices can reach this server."""

from ipaddress import IPv6Address, ip_address, ip_network

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
# Containers, virtual machines and tunnels have addresses that no phone in the room can reach.
VIRTUAL_ADAPTERS = (
    *("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware"),
    *("hyper-v", "tun", "utun", "tap", "wg", "tailscale"),
)


def client_address(request: HttpRequest) -> str:
    """The address that limits count against."""
    # Each proxy appends the address that it saw. Whatever stands before those, a client wrote.
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    peer = request.META.get("REMOTE_ADDR", "")
    hops = settings.PROXIES
    return (_plain(forwarded[-hops]) if 0 < hops <= len(forwarded) else "") or _plain(peer)


def _plain(text: str) -> str:
    text = text.strip()
    # Some proxies add the client's port.
    host = split_domain_port(text)[0].strip("[]") or text
    try:
        address = ip_address(host)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False)[0])
    return str(address)


def network_address() -> str | None:
    """This computer's address on the local network, read from its adapters with no traffic."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        if not ((address := ip_address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return str(min(found, key=lambda pair: pair[0])[1]) if found else None


def shareable_url(request: HttpRequest, path: str) -> str:
    """The full address of a path for another device, even if this browser says `localhost`."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    is_local = split_domain_port(request.get_host())[0] in THIS_COMPUTER
    # granian gives the address that it listens on as the server's name.
    if is_local and request.META["SERVER_NAME"] in EVERY_INTERFACE and (host := network_address()):
        return f"http://{host}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)


def is_shareable(url: str) -> bool:
    """False for an address that works on this computer only."""
    return split_domain_port(url.split("/")[2])[0] not in THIS_COMPUTER
