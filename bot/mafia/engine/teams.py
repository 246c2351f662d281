"""A faction's vote on its shared ability, and who carries it out."""

from bot.mafia.engine.statuses import is_confined
from bot.mafia.engine.tally import count_votes, leaders
from bot.mafia.model.abilities import Ability
from bot.mafia.model.facts import Count
from bot.mafia.model.scenario import Faction, scenario_of
from bot.mafia.model.state import Choice, Game, Player

SLEEP_ID = "sleep"
"""The id of the ability that stands for nobody in whatever a player has not chosen tonight."""


def voting_factions(game: Game) -> list[Faction]:
    return [
        faction for faction in scenario_of(game).factions if any(each.team_vote for each in faction.abilities)
    ]


def members(game: Game, faction: Faction) -> list[Player]:
    """The living."""
    role = scenario_of(game).role
    return [player for player in game.players if role[player.role].faction is faction and player.alive]


def meeting(game: Game, faction: Faction) -> list[Player]:
    """The living members who wake together."""
    living, role = members(game, faction), scenario_of(game).role
    return [player for player in living if not role[player.role].apart] or living


def wakes_alone(game: Game, player: Player) -> bool:
    role = scenario_of(game).role[player.role]
    return role.apart and player not in meeting(game, role.faction)


def free_members(game: Game, faction: Faction) -> list[Player]:
    return [player for player in meeting(game, faction) if not is_confined(game, player)]


def performer(game: Game, chooser: Player, ability: Ability) -> Player | None:
    """Whose uses and statuses count for it: the chooser's, unless one role of the team carries it out."""
    only = ability.team_vote and ability.team_vote.only
    return next((player for player in game.living if player.role == only), None) if only else chooser


def rank(ability: Ability, player: Player) -> int:
    """Among those who may carry it out, from 0."""
    carriers = ability.team_vote.carriers if ability.team_vote else ()
    return carriers.index(player.role) if player.role in carriers else len(carriers)


def team_tally(game: Game, faction: Faction) -> tuple[Count, ...]:
    return _count(_votes(game, faction, free_members(game, faction)))


def team_leaders(game: Game, faction: Faction) -> list[Choice]:
    """A missing vote is one for nobody, unless it is not waited for."""
    team, shared = free_members(game, faction), faction.abilities[0]
    cast = _votes(game, faction, team)
    if shared.team_vote and shared.team_vote.by_rank:
        ranked = sorted(team, key=lambda player: rank(shared, player))
        return [cast[player.id] for player in ranked if player.id in cast][:1]
    if shared.team_vote and (decider := shared.team_vote.deciding_vote):
        return [cast[each.id] for each in team if each.role == decider and each.id in cast] or leaders(
            _count(cast)
        )
    ahead = leaders(_count({player.id: Choice(shared.id) for player in team if not player.idle} | cast))
    for player in team:
        if shared.team_vote and player.role == shared.team_vote.casting_vote and cast.get(player.id) in ahead:
            return [cast[player.id]]
    return ahead


def _votes(game: Game, faction: Faction, team: list[Player]) -> dict[int, Choice]:
    voters, shared = {player.id for player in team}, [ability.id for ability in faction.abilities]
    votes = {}
    for voter, made in game.answers.items():
        for choice in made if voter in voters else ():
            if choice.ability in shared and choice.targets:
                votes[voter] = choice
            elif choice.ability in shared or choice.ability == SLEEP_ID:
                votes.setdefault(voter, Choice(shared[0]))
    return votes


def _count(votes: dict[int, Choice]) -> tuple[Count, ...]:
    return count_votes((voter, choice, 1) for voter, choice in votes.items())
