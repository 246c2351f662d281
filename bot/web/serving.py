"""Runs an aiohttp application on a port."""

import errno
import hmac
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import OperatorError
from bot.settings import LOOPBACK

# The largest update is a long message replying to another, each with 100 entities.
MAX_BODY_BYTES = 256 * 1024


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            trouble = "in use" if error.errno == errno.EADDRINUSE else "closed to this user"
            raise OperatorError(f"Port {port} is {trouble}: set PORT to a free one.") from None
        raise OperatorError("Cannot listen on HOST: set it to an address of this machine.") from None


def local_url(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}"


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    # No access log: it would hold visitors' addresses.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


def header_matches(request: web.Request, header: str, expected: str) -> bool:
    given = request.headers.get(header, "")
    return hmac.compare_digest(given.encode(errors="surrogateescape"), expected.encode())
