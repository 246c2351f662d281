"""Deaths, the deaths that follow from them, and changes of role."""

from collections.abc import Mapping

from bot.mafia.events import Event, RoleChanged
from bot.mafia.roles import Role, Side
from bot.mafia.state import Cause, Death, Game
from bot.mafia.turn import Turn
from bot.mafia.views import card


def bury(turn: Turn, causes: Mapping[int, Cause]) -> list[Death]:
    """Kills these players and everyone who dies with them. Returns all the deaths, by seat."""
    game = turn.game
    dead = dict(causes)
    while following := _following(game, dead):
        dead |= following
    deaths = [
        Death(player.id, dead[player.id], game.phase.number, not game.phase.is_day)
        for player in game.players
        if player.id in dead
    ]
    for death in deaths:
        turn.update(death.player, death=death, silenced=False, away_until=None)
        game.last_loss = game.phase.half
    game.warrants = {
        captor: prisoner
        for captor, prisoner in game.warrants.items()
        if captor not in dead and prisoner not in dead
    }
    return deaths


def _following(game: Game, dead: Mapping[int, Cause]) -> dict[int, Cause]:
    leaderless = game.rules.cascade and any(game[player].role is Role.CULT_LEADER for player in dead)
    return {
        player.id: Cause.HEARTBREAK if player.lover in dead else Cause.CASCADE
        for player in game.living
        if player.id not in dead and (player.lover in dead or (leaderless and player.spec.side is Side.CULT))
    }


def change_role(turn: Turn, player: int, role: Role) -> Event:
    """Attributes, public marks and what the player has learnt all stay."""
    turn.update(player, role=role, uses=None, target=None)
    return RoleChanged(player, card(turn.game, turn.game[player]))


def retire_executioners(turn: Turn) -> list[Event]:
    """One whose target has died, and not by lynching, becomes a Jester."""
    game = turn.game
    return [
        change_role(turn, player.id, Role.JESTER)
        for player in game.living
        if player.target is not None and not player.fulfilled and not game[player.target].alive
    ]
