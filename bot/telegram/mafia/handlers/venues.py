"""Games without a group: finding or opening a public lobby, and private ones behind a code."""

import base64
import re
import secrets
from dataclasses import replace

from bot.hosting.change import RoomChange
from bot.hosting.preferences import Preferences
from bot.hosting.room import Room, by_code, by_listing
from bot.hosting.runner import DeniedError, NoRoomError
from bot.i18n import LANGUAGES
from bot.mafia import Mode, Option
from bot.store.database import Transaction
from bot.telegram.mafia.buttons import free_button, rows
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.evening import gather
from bot.telegram.mafia.handlers.joining import seat
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.views.solo import solo_buttons

CODE_LINK = "code-"
_CODE_LENGTH = 10
INVITATION = re.compile(rf"(?:start={CODE_LINK}|/(?:mafia )?join )([A-Za-z0-9]{{{_CODE_LENGTH}}})\b")
# The code's alphabet has no 0, 1 or 8, so whoever types one means the letter.
_LOOK_ALIKES = str.maketrans("018", "OIB", "-.,!")
_SPEEDS = {
    "normal": Preferences(),
    "fast": Preferences({Option.NIGHT_TIME: 60, Option.DAY_TIME: 150}),
}
_LISTINGS = {f"{language} {speed}": (language, speed) for language in LANGUAGES for speed in _SPEEDS}


def offer_ways_to_play(games: Games, caller: Caller) -> None:
    ways = [*(["quick", "public"] if games.public_games else []), "private", "table"]
    buttons = [free_button(caller.t.plain(f"mafia.button.{way}"), way) for way in ways]
    learn = free_button(caller.t.plain("mafia.button.rules"), "rules")
    # In privacy mode, a group's first command arrives only if it names the bot.
    caller.show(
        caller.t("mafia.ways_to_play", bot=games.services.username),
        [*solo_buttons(caller.t), *rows(buttons, 2), [learn]],
    )


async def quick_play(games: Games, caller: Caller) -> None:
    _require_public_games(games, caller)
    in_language = [listing for listing, (language, _) in _LISTINGS.items() if language == caller.t.language]
    lobbies = await _open_lobbies(games, in_language)
    await _enter_public(games, caller, next(iter(lobbies), in_language[0]))


async def public_games(games: Games, caller: Caller) -> None:
    """With no argument the list; with a language its speeds; with both, that lobby."""
    _require_public_games(games, caller)
    t, wanted = caller.t, " ".join(caller.argument.lower().split())
    if wanted in _LISTINGS:
        await _open_lobbies(games, [wanted])  # frees the listing, if its lobby cannot be read
        await _enter_public(games, caller, wanted)
    elif wanted in LANGUAGES:
        speeds = [
            free_button(t.plain(f"mafia.public.{speed}"), "public", f"{wanted} {speed}") for speed in _SPEEDS
        ]
        caller.show(t("mafia.public.speed"), [speeds])
    else:
        waiting = []
        for listing, room in (await _open_lobbies(games, list(_LISTINGS))).items():
            language, speed = _LISTINGS[listing]
            facts = (
                LANGUAGES[language],
                t.plain(f"mafia.public.{speed}"),
                t.plain("mafia.players", n=len(room.public.seats)),
            )
            waiting.append([free_button(" · ".join(facts), "public", listing, "success")])
        new = rows((free_button(f"➕ {name}", "public", code) for code, name in LANGUAGES.items()), 2)
        caller.show(t("mafia.public.list" if waiting else "mafia.public.none"), [*waiting, *new])


async def private_game(games: Games, caller: Caller, preferences: Preferences | None = None) -> None:
    await enter_private(games, caller, secrets.token_bytes(16), preferences or Preferences())


async def enter_private(
    games: Games, caller: Caller, secret: bytes, preferences: Preferences, rematch: str | None = None
) -> None:
    """Joins the lobby whose code comes from `secret`, opening it if the caller is the first."""
    code = base64.b32encode(secret).decode()[:_CODE_LENGTH]

    def opening(_tx: Transaction) -> Room:
        return replace(
            preferences.new_room(Mode.PRIVATE, games.runner.clock.now(), caller.t.language), code=code
        )

    def enter(change: RoomChange) -> None:
        seat(change, caller)
        if change.is_new:
            gather(games, change, caller, rematch)

    await games.change(caller, enter, by_code(code), opening)


def read_code(typed: str) -> str:
    """From the code alone, or from any text that holds its link or its command."""
    invitation = INVITATION.search(typed)
    return (
        folded(invitation[1] if invitation else typed.rpartition(CODE_LINK)[2])
        .upper()
        .translate(_LOOK_ALIKES)
    )


async def join_by_code(games: Games, caller: Caller) -> None:
    code = read_code(caller.argument)
    if not code:
        raise DeniedError(caller.t("mafia.usage.join"))
    if not games.throttles.code_guesses.allows(caller.user.id):
        raise DeniedError(caller.t("mafia.join.too_many_guesses"))
    try:
        await games.change(caller, lambda change: seat(change, caller), by_code(code))
    except NoRoomError:
        caller.tell(caller.t("mafia.join.unknown_code"))


def _require_public_games(games: Games, caller: Caller) -> None:
    if not games.public_games:
        raise DeniedError(caller.t("mafia.public.off"))


async def _open_lobbies(games: Games, listings: list[str]) -> dict[str, Room]:
    found = await games.runner.look_at_listings([by_listing(listing) for listing in listings])
    return {listing: room for listing, room in zip(listings, found, strict=True) if room}


async def _enter_public(games: Games, caller: Caller, listing: str) -> None:
    """Only one lobby at a time can hold a listing's lookup, so people who arrive together meet in it."""
    language, speed = _LISTINGS[listing]

    def opening(_tx: Transaction) -> Room:
        return replace(
            _SPEEDS[speed].new_room(Mode.PUBLIC, games.runner.clock.now(), language), listing=listing
        )

    await games.change(caller, lambda change: seat(change, caller), by_listing(listing), opening)
