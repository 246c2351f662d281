"""The Bot API over HTTP, at `/bot{token}/{method}`."""

from inspect import isawaitable

from aiohttp import web

from bot.sandbox.errors import ApiError
from bot.sandbox.faults import BadGateway, Call, Delay, DropConnection, Hang, Refuse
from bot.sandbox.methods import METHODS
from bot.sandbox.params import Params
from bot.sandbox.world import World

MAX_BODY_BYTES = 10 * 2**20
_METHOD_NAMES = {name.lower(): name for name in METHODS}
_BAD_GATEWAY_PAGE = "<html><head><title>502 Bad Gateway</title></head><body>502 Bad Gateway</body></html>"


def api_app(world: World) -> web.Application:
    api = _Api(world)
    app = web.Application(client_max_size=MAX_BODY_BYTES)
    app.router.add_get("/bot{token}/{method}", api.serve)
    app.router.add_post("/bot{token}/{method}", api.serve)
    app.on_shutdown.append(api.shut_down)
    return app


class _Api:
    def __init__(self, world: World) -> None:
        self._world = world
        self._hangs: set[Hang] = set()

    async def serve(self, request: web.Request) -> web.Response:
        world, asked = self._world, request.match_info["method"]
        call = Call(_METHOD_NAMES.get(asked.lower(), asked), Params(), world.clock.now())
        world.calls.append(call)
        world.call_counts[call.method] += 1
        try:
            call.params = await _read_params(request)
            if request.match_info["token"] != world.token or world.token_revoked:
                raise ApiError(401)
            call.fault = world.faults.for_call(call)
            return await self._answer(call)
        except ApiError as error:
            call.status, call.error = error.code, error.description
            return web.json_response(error.to_json(), status=error.code)
        finally:
            if isinstance(call.fault, DropConnection) and request.transport:
                request.transport.abort()

    async def shut_down(self, app: web.Application) -> None:
        """Lets go of every request that would keep the server waiting."""
        for hang in self._hangs:
            hang.release()
        self._world.updates.end_poll()
        await self._world.updates.set_webhook(None)

    async def _answer(self, call: Call) -> web.Response:
        match call.fault:
            case Refuse(error):
                raise error.with_traceback(None)
            case BadGateway():
                call.status, call.error = 502, "Bad Gateway"
                return web.Response(status=502, text=_BAD_GATEWAY_PAGE, content_type="text/html")
            case Hang() as hang:
                self._hangs.add(hang)
                hang.reached.set()
                await hang.released.wait()
                self._hangs.discard(hang)
            case Delay(seconds):
                await self._world.clock.sleep(seconds)
        if call.method not in METHODS or ("Ephemeral" in call.method and not self._world.knows_ephemeral):
            raise ApiError(404, "method not found")
        result = METHODS[call.method](self._world, call.params)
        call.result = await result if isawaitable(result) else result
        call.status = 200
        return web.json_response({"ok": True, "result": call.result})


async def _read_params(request: web.Request) -> Params:
    try:
        if request.content_type == "application/json":
            return Params(request.query, **Params(body=await request.text()).object("body"))
        form = await request.post()
    except (ValueError, ConnectionError):
        raise ApiError(400, "can't read the request") from None
    params = Params(request.query)
    for name, value in form.items():
        params[name] = value.file.read() if isinstance(value, web.FileField) else value
    return params
