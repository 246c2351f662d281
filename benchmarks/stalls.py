"""The longest that a first or dearest update holds the event loop: `python -m benchmarks.stalls`.

It is the CPU time of the loop's longest single callback, in a newly started bot. The sandbox shares the
loop, so its callbacks count too.
"""

import asyncio
import gc
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from unittest.mock import patch

from aiohttp import ClientSession
from structlog.testing import capture_logs

from benchmarks.targets import verdict
from tests.support.players import Party
from tests.support.stage import Stage

TARGET_MS = 50
# Text of over 100 characters is rolled in a thread, so each kind of work is here at both lengths.
DEAREST_ROLLS = {
    "1,000 characters": "*".join("1" * 500),
    "1,000 characters, 20 times": "20xd6" + "*1" * 497,
    "1,000 characters, 20 checks": "20xd20" + "*1" * 494 + " vs 9",
    "1,000 characters, read four times": "d6\n-1" + "*1" * 490 + "\nd6 k h",
    "1,000 characters of Persian": "*".join("۱" * 500),
    "100 characters, 20 times": "20xd6" + "*1" * 47,
    "100 characters, read four times": "20xd6\n-1" + "*1" * 42 + "\nd6 k h",
    "64 levels, 20 times": "20x" + "(1+1*" * 64 + "d6" + ")" * 64,
    "1,000 dice of 10^15 sides": "10x100d1000000000000000",
    "200 results": ";".join(['20x5d20k vs 9 "label"'] * 10),
    "200 results in 100 characters": ";".join(["20x5d9k>1"] * 10),
    "modifiers on 1,000 dice": "10x100d6" + "min6max1min6max1>0",
    "modifiers on one die, 5 times": "5xd6" + "k" * 995,
    "94 modifiers on two dice, 20 times": "20x2d6" + "k!" * 47,
    "900 rerolls": "100d6" + "ro>0" * 9,
    "values near 10^300, 20 times": "20xd6" + "+9^299" * 165,
    "errors whose suggestions are dear to try": ";".join(["9x99d6 d1"] * 9),
    "errors in Russian letters": "к20 к2в, " * 11,
    "an error with every suggestion tried": "1*" * 30 + "2(3),4 d6 [5]+кh*1,5",
}

callbacks: list[float] = []
run_callback = asyncio.Handle._run


def timed_callback(handle: asyncio.Handle) -> None:
    start = time.thread_time()
    run_callback(handle)
    callbacks.append(time.thread_time() - start)


async def measure(stage: Stage) -> dict[str, float]:
    await stage.start(webhook=True)
    gc.freeze()  # as `dicedon run` does
    ann, longest = stage.world.person("Ann", language="fa"), {}

    async def note(name: str, work: Awaitable[object]) -> None:
        callbacks.clear()
        await work
        await stage.settle()
        longest[name] = 1000 * max(callbacks)

    async def inline(text: str) -> None:
        ann.inline(text)

    async def request(method: str, path: str, **details: object) -> None:
        async with ClientSession(stage.url) as session, session.request(method, path, **details) as response:
            assert response.ok
            await response.read()

    await note("the first /roll", stage.say(ann, "/roll 2d6"))
    await note("the first inline query", inline("2d6"))
    for name, text in DEAREST_ROLLS.items():
        await note(f"/full: {name}", stage.say(ann, f"/full {text}"))
    await note("the longest inline query", inline("10x100d6+" + "1+" * 123 + "1"))
    await note("/pick of 4,000 characters", stage.say(ann, "/pick " + ",".join(["گ" * 39] * 100)))
    await note("/panel of 12 × 400 dice", stage.say(ann, "/panel " + ";".join(["A: 4x100d999"] * 12)))
    await note("/init of 40 ties", stage.say(ann, "/init " + ",".join(["Ann 25d1"] * 40)))
    await note("2,000 pasted names", stage.say(ann, "/mafia table " + "گ،" * 2000))
    await note("a 35-player lobby and deal", Party.playing(stage, 35, options=["SCENARIO town"]))
    await note("its first dawn", stage.wait(180))
    await note("the manual", request("GET", "/manual?lang=fa"))
    secret = {"X-Telegram-Bot-Api-Secret-Token": stage.bot.services.keys.sign("webhook").hex()}
    update = stage.world.updates.log[0].body
    entities = [{"type": "bold", "offset": 0, "length": 1}] * 100
    message = update["message"] | {"text": "🎲" * 4096, "entities": entities}
    largest = {"update_id": 1, "message": message | {"reply_to_message": message}}
    await note(
        "the largest update that Telegram sends", request("POST", "/webhook", json=largest, headers=secret)
    )
    crammed = {"update_id": 2, "message": update["message"] | {"entities": entities * 55}}
    await note("a webhook body full of entities", request("POST", "/webhook", json=crammed, headers=secret))
    return longest


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder, capture_logs():
        async with Stage(Path(folder)) as stage:
            longest = await measure(stage)
    for name, milliseconds in longest.items():
        print(f"{name:<48}{milliseconds:>6.1f} ms")
    print(f"Target {TARGET_MS}: {verdict(max(longest.values()) < TARGET_MS)}")


if __name__ == "__main__":
    with patch.object(asyncio.Handle, "_run", timed_callback):
        asyncio.run(main())
