"""The addresses at which the site is reached, and from which."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from .limits import network_of


def site_url(scheme: str, host: str) -> str:
    """The address to put in links for someone who reached us at `host`, fit to pass to friends."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if settings.NETWORK_URL and _is_loopback(host):
        return settings.NETWORK_URL
    return f"{scheme}://{host}"


def site_of(request: HttpRequest) -> str:
    return site_url(request.scheme or "http", request.get_host())


def is_local(url: str) -> bool:
    """Whether a link leads anywhere only on this machine."""
    return _is_loopback(urlsplit(url).netloc)


def address_of(request: HttpRequest) -> str:
    """The client's address, as limits count it."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others may reach, a home network's first."""
    found = [ip_address(ip.ip) for nic in ifaddr.get_adapters() for ip in nic.ips if ip.is_IPv4]  # type: ignore[arg-type]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))


def _is_loopback(host: str) -> bool:
    return split_domain_port(host)[0] in settings.LOOPBACK_HOSTS
