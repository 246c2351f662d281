"""Who holds whom tonight."""

from bot.mafia.events import Captured, Event, Notice, Notified
from bot.mafia.options import Mode
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, Game, PhaseKind, Player
from bot.mafia.turn import Turn


def precedence(captor: Player) -> int:
    """Captors take hold in the order in which they wake: the Jailor first."""
    return captor.spec.wake or 0


def holds(game: Game) -> dict[int, int]:
    """Captor to prisoner. A hold that touches an earlier pair fails."""
    held: dict[int, int] = {}
    if game.phase.kind is PhaseKind.NIGHT:
        for captor in sorted(game.warrants, key=lambda player: precedence(game[player])):
            prisoner = game.warrants[captor]
            if prisoner is not None and {captor, prisoner}.isdisjoint([*held, *held.values()]):
                held[captor] = prisoner
    return held


def known_holds(game: Game) -> dict[int, int]:
    """Face to face nobody knows of a hold before dawn, so prisoners are woken and choose as usual."""
    return {} if game.mode is Mode.TABLE else holds(game)


def review_holds(turn: Turn, before: dict[int, int], fresh: set[int]) -> list[Event]:
    """In mid-night. Whoever is set free is waited for again, if all they did was sleep."""
    game = turn.game
    freed = set(before.values()) - set(holds(game).values())
    asleep = (Choice(Verb.SLEEP),)
    game.answers = {
        player: made for player, made in game.answers.items() if player not in freed or made != asleep
    }
    return jail_news(game, before, fresh)


def jail_news(game: Game, before: dict[int, int], fresh: set[int]) -> list[Event]:
    """Tells those concerned how the holds differ from `before`. `fresh` captors have just tried."""
    held = holds(game)
    prisoners = set(held.values())
    news: list[Event] = []
    for player in game.living:
        jailed, was_jailed = player.id in prisoners, player.id in before.values()
        if jailed != was_jailed:
            news.append(Notified(player.id, Notice.JAILED if jailed else Notice.RELEASED))
        if player.id in held:
            if held[player.id] != before.get(player.id):
                news.append(Captured(player.id, held[player.id]))
        elif not jailed and game.warrants.get(player.id) is not None and player.id in {*fresh, *before}:
            news.append(Notified(player.id, Notice.CAPTURE_FAILED))
    return news
