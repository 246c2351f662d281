"""Serves the chat page, to this machine's own browser only."""

from pathlib import Path

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from bot.sandbox.page.room import Room
from bot.sandbox.page.tab import Tab
from bot.sandbox.webhook import is_loopback
from bot.sandbox.world import World

_STATIC = Path(__file__).parent / "static"
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MAX_FRAME_BYTES = 64 * 1024
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def add_chat_page(app: web.Application, world: World) -> None:
    """Serves the page at `/` and its parts under `/chat/`, and gives the world a group and a few people."""
    page = _Page(Room(world))
    app.router.add_get("/", _local_only(page.file))
    app.router.add_get("/chat/static/{name}", _local_only(page.file))
    app.router.add_get("/chat/photos/{id}", _local_only(page.photo))
    app.router.add_get("/chat/socket", _local_only(page.connect))
    app.on_shutdown.append(page.disconnect_all)


def _local_only(handler: Handler) -> Handler:
    """Any site can aim a browser at loopback, under its own origin or under a name of its own."""

    async def guarded(request: web.Request) -> web.StreamResponse:
        own_origin = f"{request.scheme}://{request.host}"
        if not _names_loopback(request) or request.headers.get("Origin", own_origin) != own_origin:
            raise web.HTTPForbidden(text="The sandbox chat answers only its own page, on localhost.")
        return await handler(request)

    return guarded


def _names_loopback(request: web.Request) -> bool:
    try:
        return is_loopback(request.url.host)
    except ValueError:
        return False


class _Page:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _CONTENT_TYPES}
        self._sockets: set[web.WebSocketResponse] = set()

    async def file(self, request: web.Request) -> web.StreamResponse:
        if not (path := self._files.get(request.match_info.get("name", "index.html"))):
            raise web.HTTPNotFound
        content_type = f"{_CONTENT_TYPES[path.suffix]}; charset=utf-8"
        return web.FileResponse(path, headers=_HEADERS | {"Content-Type": content_type})

    async def photo(self, request: web.Request) -> web.StreamResponse:
        if not (photo := self._room.world.photos.get(request.match_info["id"])):
            raise web.HTTPNotFound
        return web.Response(body=photo.data, content_type=photo.content_type, headers=_HEADERS)

    async def connect(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=_MAX_FRAME_BYTES, compress=False)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await Tab(
                self._room, socket, request.query.get("person", ""), request.query.get("chat", "")
            ).run()
        finally:
            self._sockets.discard(socket)
        return socket

    async def disconnect_all(self, app: web.Application) -> None:
        for socket in list(self._sockets):
            await socket.close(code=WSCloseCode.GOING_AWAY)
