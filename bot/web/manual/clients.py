"""Tells the playground's visitors apart, and limits the work that each and all may ask for."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import web

from bot.limits import Verdict
from bot.telegram.updates.incoming import Services

_MOST_PROXIES = 5
_HOUSEHOLD_PREFIX = 64


class WorkLimit:
    """So many units of work in any `seconds`, for each client and for all together."""

    def __init__(self, services: Services, *, each: int, overall: int, seconds: float) -> None:
        self._each = services.throttle(each, seconds)
        self._overall = services.throttle(overall, seconds)

    def take(self, request: web.Request, units: int = 1) -> bool:
        """Takes what is left if that is too little. A client who is over their own takes nobody else's."""
        client = client_of(request)
        return all(
            self._each.judge(client) is Verdict.ALLOW and self._overall.judge(None) is Verdict.ALLOW
            for _ in range(units)
        )


def client_of(request: web.Request) -> str:
    """The nearest public address on the request's way here.

    A private peer is taken for the host's own proxy, which appends its caller to X-Forwarded-For.
    Whatever stands before the first public address, read from the right, is the caller's own claim.
    """
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")[-_MOST_PROXIES:]
    client = ""
    for hop in [request.remote or "", *reversed(forwarded)]:
        try:
            address = ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        client = _household(address)
        if address.is_global:
            break
    return client


def _household(address: IPv4Address | IPv6Address) -> str:
    """One IPv6 subscriber has a whole network of addresses to choose from."""
    return str(
        ip_network((address.packed, _HOUSEHOLD_PREFIX), strict=False) if address.version == 6 else address
    )
