"""A load balancer for the webhook, as a host puts in front of several workers."""

from collections import Counter
from contextlib import asynccontextmanager

from aiohttp import ClientError, ClientSession, web

from bot.sandbox.webhook import SECRET_HEADER
from bot.settings import LOOPBACK
from bot.web.serving import listen, local_url, serving
from bot.web.webhook import WEBHOOK_PATH


class Balancer:
    def __init__(self):
        self.workers = []
        """Base addresses, which are given requests in turn."""
        self.requests = Counter()

    @asynccontextmanager
    async def serving(self):
        """Yields the address for `PUBLIC_URL`."""
        app = web.Application()
        app.router.add_post(WEBHOOK_PATH, self._pass_on)
        with listen(LOOPBACK, 0) as listener:
            async with ClientSession() as self._session, serving(app, listener):
                yield local_url(listener)

    async def _pass_on(self, request):
        if not self.workers:
            raise web.HTTPServiceUnavailable
        worker = self.workers[self.requests.total() % len(self.workers)]
        self.requests[worker] += 1
        headers = {SECRET_HEADER: request.headers[SECRET_HEADER]}
        try:
            body = await request.read()
            async with self._session.post(worker + WEBHOOK_PATH, data=body, headers=headers) as response:
                return web.Response(status=response.status)
        except (ClientError, ConnectionError):
            raise web.HTTPBadGateway from None
