"""Runs an aiohttp application on a port."""

import asyncio
import errno
import hmac
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.errors import OperatorError
from bot.settings import LOOPBACK

if sys.platform != "win32":
    import resource

# The largest update is a long message replying to another, each with 100 entities.
MAX_BODY_BYTES = 256 * 1024
# For a request's head, for its body, and for a connection with no request.
_PATIENCE = 10
_MOST_OPEN_FILES = 65_536


def allow_many_connections() -> None:
    """A process usually starts with 1,024 files, which idle connections could take before they time out."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _MOST_OPEN_FILES)), hard))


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
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, keepalive_timeout=_PATIENCE)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


def new_site() -> web.Application:
    """With no routes yet. It limits the size of a request's body, and the time that it may take."""
    return web.Application(client_max_size=MAX_BODY_BYTES, middlewares=[_body_in_time])


@web.middleware
async def _body_in_time(request: web.Request, handler: Handler) -> web.StreamResponse:
    """aiohttp would wait for ever for the rest of a body."""
    try:
        async with asyncio.timeout(_PATIENCE):
            await request.read()
    except (TimeoutError, ConnectionError):
        request.protocol.force_close()
        raise web.HTTPRequestTimeout from None
    return await handler(request)


def header_matches(request: web.Request, header: str, expected: str) -> bool:
    given = request.headers.get(header, "")
    return hmac.compare_digest(given.encode(errors="surrogateescape"), expected.encode())
