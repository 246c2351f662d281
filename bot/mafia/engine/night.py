"""How a night resolves: stage by stage, and within one by ability and seat, never in the order of arrival."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy

from bot.dice.chance import choose
from bot.mafia.engine.chance import break_tie, stream
from bot.mafia.engine.deaths import aftermath, bury
from bot.mafia.engine.effects import notify
from bot.mafia.engine.offers import is_instant, offer, open_abilities
from bot.mafia.engine.statuses import is_confined, traits
from bot.mafia.engine.teams import free_members, performer, rank, team_leaders, voting_factions
from bot.mafia.model.abilities import Ability, Action, Resolution, Stage
from bot.mafia.model.change import Change
from bot.mafia.model.events import Event, Notice
from bot.mafia.model.scenario import Faction, scenario_of
from bot.mafia.model.state import Choice, Deed, Game, NightRecord, Outcome, Player

NO_RESULT = Notice("no_result", signalled=False)
"""The same whatever stopped an investigation. A moderator signals it in place of the finding."""


def resolve_night(change: Change, stages: Sequence[Stage]) -> tuple[NightRecord, list[Event]]:
    """Applies the night to the game. Returns its record, and the private news to give at dawn."""
    game = change.game
    news = [] if game.rules.way.private_line else review_plans(change, game.answers)
    night = Resolution(change, copy(game), secrets=news)
    night.actions = night.pending = list(_gather(night))
    for stage in stages:
        _run_stage(night, stage)
    if scenario_of(game).undealt:  # its attacks name no victim: one turns out to be dead in every world
        night.deaths += bury(change, {})
    for action in night.actions:
        if action.spends_use:
            spend_use(change, action.actor.id, action.ability)
    night.secrets += aftermath(change, night.deaths)

    deeds = tuple(
        Deed(
            action.actor.id,
            action.actor.role,
            action.ability.id,
            action.aimed,
            action.reached,
            action.outcome,
        )
        for action in night.actions
    )
    deaths = tuple(sorted(night.deaths, key=lambda death: game.seat(death.player)))
    record = NightRecord(game.phase.number, deeds, deaths, tuple(night.ties), tuple(night.revived))
    game.nights += (record,)
    game.plans = {}
    return record, night.secrets


def review_plans(change: Change, fresh: Collection[int] = ()) -> list[Event]:
    """Lets the abilities that are chosen ahead take hold of the night. `fresh` players have just chosen."""
    abilities = scenario_of(change.game).ability.values()
    return [event for ability in abilities if ability.review for event in ability.review(change, fresh)]


def standing_choice(game: Game, player: int, ability: str) -> Choice | None:
    """Tonight's, whether it was made ahead or not."""
    for choice in (game.plans.get(player), *game.answers.get(player, ())):
        if choice and choice.ability == ability:
            return choice
    return None


def spend_use(change: Change, player: int, ability: Ability) -> None:
    uses = change.game[player].uses
    if uses.get(ability.id):
        change.update(player, uses=uses | {ability.id: uses[ability.id] - 1})


def _gather(night: Resolution) -> Iterator[Action]:
    game = night.evening
    shared = [action for faction in voting_factions(game) if (action := _team_action(night, faction))]
    for player in game.living:
        yield from (action for action in shared if action.actor.id == player.id)
        own = [each for each in scenario_of(game).abilities_of[player.role] if not each.team_vote]
        for ability in () if is_confined(game, player) else own:
            choice = standing_choice(game, player.id, ability.id) or _rolled_choice(game, player, ability)
            if choice and ability.stage and (choice.targets or not ability.targets):
                yield Action(player, ability, choice.targets, choice.targets)


def _rolled_choice(game: Game, player: Player, ability: Ability) -> Choice | None:
    if not (ability.compulsory and ability in open_abilities(game, player)):
        return None
    draw = stream(game, "compulsory", game.phase.number, game.seat(player.id))
    return choose(list(offer(game, player, ability).choices()), draw)


def _team_action(night: Resolution, faction: Faction) -> Action | None:
    game = night.evening
    ahead = team_leaders(game, faction)
    if len(ahead) > 1:
        night.ties.append(break_tie(night.change.game, [choice.player for choice in ahead]))
        ahead = [choice for choice in ahead if choice.player == night.ties[-1].picked]
    if not ahead or not ahead[0].targets:
        return None
    ability = next(ability for ability in faction.abilities if ability.id == ahead[0].ability)
    carrier = performer(game, _carrier(game, faction, ability), ability)
    return Action(carrier, ability, ahead[0].targets, ahead[0].targets) if carrier else None


def _carrier(game: Game, faction: Faction, ability: Ability) -> Player:
    def order(player: Player) -> tuple[int, bool]:
        """Among equals, one who is shut in with a prisoner goes last."""
        return rank(ability, player), any(trait.channel for trait, _ in traits(game, player))

    return min(free_members(game, faction), key=order)


def _run_stage(night: Resolution, stage: Stage) -> None:
    for holder in night.evening.players:
        for trait, status in traits(night.evening, holder):
            if trait.resolve and trait.stage == stage:
                trait.resolve(night, holder, status)
    due = [action for action in night.pending if action.ability.stage == stage]
    night.pending = [action for action in night.pending if action.ability.stage != stage]
    for action in sorted(due, key=lambda action: action.ability.id):
        ability = action.ability
        if (
            action.outcome is Outcome.DONE
            and ability.resolve
            and not is_instant(night.evening.rules, ability)
        ):
            ability.resolve(night, action)
        elif ability.learns and action.outcome is not Outcome.DONE:
            notify(night, action.actor.id, NO_RESULT)
    if night.dying:
        night.deaths += bury(night.change, night.dying)
    for player, notice in night.escapes if scenario_of(night.evening).tells_survivors else ():
        notify(night, player, notice)
    night.dying, night.escapes = {}, []
