"""Which network a client's address is in. A server on `::` sees 10.0.0.7 as ::ffff:10.0.0.7."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

from django.utils.crypto import salted_hmac


def is_within(address: str, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    try:
        ip = ip_address(address)
    except ValueError:
        return False
    twin = IPv6Address(f"::ffff:{ip}") if ip.version == 4 else ip.ipv4_mapped or ip
    return any(ip in network or twin in network for network in networks)


def network_of(address: str) -> str:
    """What counts as one address. In IPv6, one subscriber has a whole /64."""
    try:
        ip = IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))


def network_hash(address: str) -> bytes:
    """The only form in which an address is stored. Without the secret key, it tells nothing."""
    return salted_hmac("emperor.address", network_of(address), algorithm="sha256").digest()[:16]
