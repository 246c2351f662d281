# ruff: noqa: F811  (imported fixtures)
import pytest
from aiogram.methods import GetMe

from bot.settings import LOOPBACK, Settings
from tests.support.ports import free_port
from tests.support.proxies import PASSWORD, USER, proxy_server
from tests.support.terminal import dicedon, world  # noqa: F401

KINDS = pytest.mark.parametrize("kind", ["http", "socks5"])


@KINDS
@pytest.mark.parametrize("login", [False, True], ids=["open", "login"])
async def test_the_bot_rolls_through_a_proxy_and_outlasts_its_loss(bare_stage, logs, tmp_path, kind, login):
    stage, ann = bare_stage, bare_stage.world.person("Ann")
    with proxy_server(kind, tmp_path, login=login) as address:
        await stage.start(telegram_proxy=f"{kind}://{login * f'{USER}:{PASSWORD}@'}{address}")
        assert "d6" in (await stage.say(ann, "/roll d6"))[0].text
    assert await stage.bot.services.api.attempt(GetMe()) is None
    assert {event["log_level"] for event in logs} == {"info", "warning"}
    assert PASSWORD not in repr(logs)


@KINDS
def test_check_tells_a_working_proxy_from_a_wrong_login_and_from_a_dead_one(dicedon, tmp_path, kind):
    with proxy_server(kind, tmp_path, login=True) as address:
        status, printed = dicedon("check", TELEGRAM_PROXY=f"{kind}://{USER}:{PASSWORD}@{address}")
        assert (status, PASSWORD in printed) == (0, False)
        assert "through the proxy in TELEGRAM_PROXY" in printed
        status, printed = dicedon("check", TELEGRAM_PROXY=f"{kind}://{USER}:wrong@{address}")
        assert (status, "kind and login in TELEGRAM_PROXY" in printed) == (1, True)
    status, printed = dicedon("check")
    assert (status, "The proxy does not answer" in printed) == (1, True)


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "ALL_PROXY", "https_proxy"])
def test_the_machines_proxy_is_used_unless_no_proxy_names_the_server(dicedon, name):
    status, printed = dicedon("check", **{name: f"http://{LOOPBACK}:{free_port()}"})
    assert (status, "The proxy does not answer" in printed) == (1, True)
    assert name.upper() in printed
    assert dicedon("check", NO_PROXY=f"example.org, {LOOPBACK}")[0] == 0


@pytest.mark.usefixtures("world")
@pytest.mark.parametrize(
    ("given", "used"),
    [
        ({"telegram_proxy": "SOCKS5H://a:p%40ss@proxy.example/"}, "socks5://a:p%40ss@proxy.example:1080"),
        ({"telegram_proxy": "http://proxy.example", "no_proxy": "*"}, "http://proxy.example:80"),
        ({"telegram_proxy": "http://[::1]:1", "https_proxy": "ftp://unused"}, "http://[::1]:1"),
        ({"https_proxy": "proxy.example:3128", "all_proxy": "socks5://b:1"}, "http://proxy.example:3128"),
        ({"all_proxy": "socks5://b:1", "no_proxy": ".example.org"}, None),
        ({"all_proxy": "socks5://b:1", "no_proxy": "ample.org"}, "socks5://b:1"),
    ],
)
def test_which_proxy_is_used(given, used):
    proxy = Settings(telegram_api_url="https://bots.example.org", **given).proxy
    assert (proxy and proxy.url) == used
