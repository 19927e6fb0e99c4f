"""Decides which addresses the site may call. They come from users, so only public ones are allowed."""

import re
import socket
from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from infra.problems import Problem, bad_field

LONGEST_URL = 2000

# A last label that starts with a digit could be an address in another notation, such as 0x7f.1.
_PUBLIC_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{0,62}\.?")
_PLAIN_ASCII = re.compile(r"[!-\[\]-~]+")
_GLOBAL_IPV6, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
_SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]
"""Tunnels and protocols' own ranges, parts of which some versions of Python count as global."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_IPV6:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _SPECIAL)


def check_url(url: str) -> str:
    """Returns an address's host, or raises a `Problem` if its text alone shows that it may not be called."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or port == 0 or not _PLAIN_ASCII.fullmatch(url):
        raise bad_field("url", _("That is not a web address. Paste the whole of it, starting with https://."))
    if "@" in parts.netloc:
        raise bad_field("url", _("The address cannot have a user name or a password before its host."))
    is_listed = host in settings.PRIVATE_HOSTS
    if parts.scheme != "https" and not (is_listed and parts.scheme == "http"):
        raise bad_field("url", _("The address must start with https://."))
    if not _PUBLIC_NAME.fullmatch(host):
        check_addresses(host, [host])
    return host


def check_addresses(host: str, addresses: Collection[str]) -> None:
    """Raises a `Problem` unless all of a host's addresses are public, or the operator has listed them."""
    if host not in settings.PRIVATE_HOSTS and not all(map(_may_call, addresses)):
        raise not_public()


def _may_call(address: str) -> bool:
    with suppress(ValueError):
        return address in settings.PRIVATE_HOSTS or is_public(ip_address(address))
    return False


def checked_addresses(host: str) -> list[str]:
    """Looks up a host, and returns its addresses if they may be called. Raises `OSError` if it has none."""
    found = [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    check_addresses(host, found)
    return found


def not_public() -> Problem:
    message = _("This site calls only public addresses. Its operator can allow one on a private network.")
    return bad_field("url", message)
