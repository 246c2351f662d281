"""Limits on whom an ability may be aimed at, from what its role has done before."""

from bot.mafia.engine.memory import past_deeds
from bot.mafia.model.abilities import Players
from bot.mafia.model.state import Game, Player


def oneself_at_most(times: int, ability: str) -> Players:
    def spent(game: Game, actor: Player, target: Player) -> str | None:
        if target.id != actor.id:
            return None
        own = sum(deed.actor in deed.aimed for deed in past_deeds(game, actor.role, ability))
        return "self_spent" if own >= times else None

    return Players(self_too=True, unless_for=spent)


def not_twice_running(ability: str) -> Players:
    def repeated(game: Game, actor: Player, target: Player) -> str | None:
        last_night = past_deeds(game, actor.role, ability, since=game.phase.number - 1)
        return "twice_running" if any(target.id in deed.aimed for deed in last_night) else None

    return Players(unless_for=repeated)
