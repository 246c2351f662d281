"""The night: everyone alive answers in secret, and dawn tells what came of it."""

from copy import copy
from dataclasses import dataclass

from bot.dice.chance import choose
from bot.mafia.engine.chance import stream
from bot.mafia.engine.ending import settle
from bot.mafia.engine.knowledge import chances, obituaries
from bot.mafia.engine.night import resolve_night, review_plans
from bot.mafia.engine.offers import open_abilities
from bot.mafia.engine.statuses import is_silenced
from bot.mafia.engine.tally import all_answered, set_answers, unanswered
from bot.mafia.engine.teams import SLEEP_ID, meeting, team_leaders, voting_factions
from bot.mafia.model.abilities import Ability, Purpose, Stage
from bot.mafia.model.change import Change
from bot.mafia.model.events import Crowd, Dawn, Event, NightReported
from bot.mafia.model.options import Option
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Choice, Game, NightRecord, Period, Player

SLEEP = Ability(SLEEP_ID, Purpose.PASS, command="sleep")
_SHORTEST_FAST_NIGHT = range(15, 31)


@dataclass(frozen=True)
class Night(PhaseRules):
    stages: tuple[Stage, ...]

    id = "night"
    period = Period.NIGHT
    abilities = (SLEEP,)

    def seconds(self, game: Game) -> float:
        return float(game.rules[Option.NIGHT_TIME])

    def enter(self, change: Change) -> None:
        game = change.game
        if game.rules[Option.FAST_NIGHT] and game.rules.masks_fast_nights and game.rules.way.timed:
            draw = stream(game, "shortest night", game.phase.number)
            game.held_until = change.now + choose(_SHORTEST_FAST_NIGHT, draw)

    def opened(self, change: Change) -> None:
        change.emit(*review_plans(change, change.game.plans))

    def asks(self, game: Game, player: Player) -> bool:
        """Those with nothing to do are asked too, so that the night's length says nothing."""
        return not game.rules[Option.FAST_NIGHT] or open_abilities(game, player) != [SLEEP]

    def record(self, change: Change, player: Player, ability: Ability, choice: Choice) -> None:
        game, declared = change.game, scenario_of(change.game).ability
        # A moderator enters a team's choice once, for all of it.
        faction = role_of(game, player).faction
        for_team = ability in faction.abilities and game.rules.way.moderated
        for chooser in meeting(game, faction) if for_team else [player]:
            earlier = game.answers.get(chooser.id, ())
            kept = [made for made in earlier if declared[made.ability].group != ability.group]
            set_answers(game, chooser.id, *kept, choice)
        # Sleep stands only for what has not been chosen, so it goes when nothing is left.
        if (
            ability is not SLEEP
            and Choice(SLEEP.id) in game.answers[player.id]
            and _has_chosen_all(game, player)
        ):
            set_answers(
                game, player.id, *(made for made in game.answers[player.id] if made.ability != SLEEP.id)
            )

    def is_done(self, game: Game) -> bool:
        """A team's tie stays open for someone to switch."""
        return (
            (all_answered(game) or not unanswered(game))
            and all(_has_finished(game, player) for player in game.living if not player.idle)
            and all(len(team_leaders(game, faction)) <= 1 for faction in voting_factions(game))
        )

    def finish(self, change: Change) -> None:
        game = change.game
        record, news = resolve_night(change, self.stages)
        self.resolved(change, record)
        if game.rules.way.moderated:
            change.emit(NightReported(record))
        deaths = obituaries(game, record.deaths)
        silenced = tuple(player.id for player in game.living if is_silenced(game, player))
        change.emit(Dawn(record.number, deaths, silenced, _mafia_alive(game), record.revived, chances(game)))
        change.emit(*(event for event in news if event.audience is Crowd.EVERYONE))
        settle(change, deaths, _secrets(news), whole_phase=True)

    def resolved(self, change: Change, record: NightRecord) -> None:
        """Runs before dawn is told and the win is checked."""

    def captions(self, game: Game) -> tuple[str, ...]:
        caption = "fast_night" if game.rules[Option.FAST_NIGHT] and game.rules.way.timed else self.id
        introductory = game.phase.number == 1 and scenario_of(game).first_night is not None
        return (caption, "introduction_night") if introductory else (caption,)

    def signals(self, game: Game) -> tuple[Event, ...]:
        return _secrets(resolve_night(Change(copy(game), now=0), self.stages)[1])


def _secrets(news: list[Event]) -> tuple[Event, ...]:
    return tuple(event for event in news if event.audience is not Crowd.EVERYONE)


def _has_finished(game: Game, player: Player) -> bool:
    return Choice(SLEEP.id) in game.answers.get(player.id, ()) or _has_chosen_all(game, player)


def _has_chosen_all(game: Game, player: Player) -> bool:
    declared = scenario_of(game).ability
    made = {declared[choice.ability].group for choice in game.answers.get(player.id, ())}
    return all(ability is SLEEP or ability.group in made for ability in open_abilities(game, player))


def _mafia_alive(game: Game) -> int | None:
    if not game.rules[Option.SHOW_MAFIA]:
        return None
    return sum(role_of(game, player).faction.side == "mafia" for player in game.living)
