"""Real HTTP and SOCKS5 proxies on loopback, from Debian's tinyproxy-bin and microsocks."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest

from bot.settings import LOOPBACK
from tests.support.ports import free_port

USER, PASSWORD = "ann", "s3cret"


@contextmanager
def proxy_server(kind, folder, *, login):
    """Yields its host and port."""
    port, program = free_port(), {"http": "tinyproxy", "socks5": "microsocks"}[kind]
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")
    if kind == "http":
        config = folder / "tinyproxy.conf"
        config.write_text(f"Listen {LOOPBACK}\nPort {port}\n" + login * f"BasicAuth {USER} {PASSWORD}\n")
        arguments = ["-d", "-c", config]
    else:
        arguments = ["-i", LOOPBACK, "-p", str(port), *login * ["-u", USER, "-P", PASSWORD]]
    with subprocess.Popen(
        [program, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as proxy:
        try:
            while not _accepts(port):
                assert proxy.poll() is None
            yield f"{LOOPBACK}:{port}"
        finally:
            proxy.kill()


def _accepts(port):
    with suppress(ConnectionRefusedError), socket.create_connection((LOOPBACK, port)):
        return True
    return False
