"""Play solo: `/mafia solo [any|town|evil] [SCENARIO]`, and the buttons that stand for it."""

from bot.hosting.change import RoomChange
from bot.hosting.rematches import REMATCHES
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.hosting.solo import Side, is_out_for_good, solo_lobby
from bot.mafia import OPTIONS, SCENARIOS, Leave, Option, Start
from bot.store.database import Transaction
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.joining import introduce
from bot.telegram.mafia.views.solo import solo_scenarios


async def play_solo(games: Games, caller: Caller) -> None:
    words, person = caller.argument.lower().split(), caller.user.id
    # "town" is a side if it comes first, and a scenario after that.
    sides = {str(side): side for side in Side} | {"mafia": Side.EVIL}
    side = sides[words.pop(0)] if words and words[0] in sides else Side.ANY
    name, token = [*words, "", ""][:2]
    scenario = SCENARIOS.get(name or str(OPTIONS[Option.SCENARIO].default))
    if scenario is None:
        caller.show(caller.t("talk.solo.which"), solo_scenarios(caller.t, side))
        return

    def give_up_watching(change: RoomChange) -> None:
        if change.room.solo and is_out_for_good(change.room, person):
            change.play(Leave(person))

    def opening(_tx: Transaction) -> Room:
        return solo_lobby(person, scenario, side, games.runner.clock.now(), caller.t.language)

    def deal(change: RoomChange) -> None:
        if not change.is_new:
            raise DeniedError(caller.t("mafia.join.elsewhere"))
        if caller.pressed and (rematch := REMATCHES.load(change.tx, token, change.now)):
            change.room.evening = rematch.evening
        introduce(change, caller)
        change.play(Start(person))

    await games.runner.change_if_any(caller.lookup, give_up_watching)
    await games.change(caller, deal, opening=opening)
