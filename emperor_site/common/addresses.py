"""The addresses at which the site is reached, and from which."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host


def site_url(scheme: str, host: str) -> str:
    """The address to put in links for someone who reached us at `host`, fit to pass to friends.

    A client can name any host, so that only chooses among addresses that are known to be ours.
    """
    asked = f"{scheme}://{host}"
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if settings.NETWORK_URL:
        return asked if asked in settings.OTHER_NETWORK_URLS else settings.NETWORK_URL
    is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return asked if is_ours else f"{scheme}://localhost"


def site_of(request: HttpRequest) -> str:
    return site_url(request.scheme or "http", request.get_host())


def is_local(url: str) -> bool:
    """Whether a link leads anywhere only on this machine."""
    return split_domain_port(urlsplit(url).netloc)[0] in settings.LOOPBACK_HOSTS


def link_is_elsewhere(request: HttpRequest) -> bool:
    """Whether the site was reached by a name that it does not know, such as a tunnel's."""
    asked = f"{request.scheme}://{request.get_host()}"
    return not (settings.PUBLIC_URL or is_local(asked) or asked == site_of(request))


def address_of(request: HttpRequest) -> str:
    """The client's own, even behind a trusted proxy."""
    return str(request.META.get("REMOTE_ADDR", ""))


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others may reach, a home network's first."""
    found = [ip_address(ip.ip) for nic in ifaddr.get_adapters() for ip in nic.ips if ip.is_IPv4]  # type: ignore[arg-type]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
