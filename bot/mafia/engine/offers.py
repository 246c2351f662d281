"""What a seat may do now. Buttons, typed commands and computer players all go by this one check."""

from bot.mafia.engine.statuses import has_vote, traits
from bot.mafia.engine.teams import SLEEP_ID, performer, wakes_alone
from bot.mafia.model.abilities import Ability, Names, Players, Purpose, When
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import Role, phase_rules, role_of, scenario_of
from bot.mafia.model.state import Choice, Game, Period, Player, Rules, Target
from bot.mafia.model.views import Offer


def member(game: Game, player: int | None) -> Player:
    """A player who is still with the game, alive or dead."""
    seated = game.find(player)
    if seated is None or seated.gone:
        raise Refused(Reason.NOT_PLAYING)
    return seated


def living_target(game: Game, target: Target | None) -> Player:
    seated = game.find(target)
    if seated is None:
        raise Refused(Reason.NO_SUCH_PLAYER)
    if not seated.alive:
        raise Refused(Reason.TARGET_DEAD, player=seated.id)
    return seated


def offers(game: Game, player: Player) -> tuple[Offer, ...]:
    return tuple([offer(game, player, ability) for ability in open_abilities(game, player)])


def offer(game: Game, actor: Player | None, ability: Ability) -> Offer:
    """With no actor, it lists what any player might pick."""
    return Offer(ability, tuple([_options(game, actor, target) for target in _targets(game, ability)]))


def choices(game: Game, player: int) -> tuple[Choice, ...]:
    """Every whole choice that a seat has. Empty for an outsider."""
    seated = game.find(player)
    return tuple(choice for each in offers(game, seated) for choice in each.choices()) if seated else ()


def chosen(game: Game, player: int) -> tuple[Choice, ...]:
    """The player's standing choices: this phase's, and by day the plan for the night."""
    answers = game.answers.get(player, ())
    return (*answers, game.plans[player]) if game.phase.is_day and player in game.plans else answers


def open_abilities(game: Game, player: Player) -> list[Ability]:
    if player.gone or game.phase.period in (Period.LOBBY, Period.ENDED):
        return []
    return [ability for ability in _abilities(game, player) if _barred(game, player, ability) is None]


def check(game: Game, player: Player, choice: Choice) -> Ability:
    """The ability that the choice uses. Refuses whatever `choices` does not list, with the reason."""
    for ability in _abilities(game, player):
        if ability.id == choice.ability:
            if reason := _barred(game, player, ability):
                raise Refused(reason)
            check_targets(game, player, ability, choice.targets)
            return ability
    raise Refused(_why_not_theirs(game, player, scenario_of(game).ability.get(choice.ability)))


def check_targets(game: Game, actor: Player | None, ability: Ability, targets: tuple[Target, ...]) -> None:
    if not targets and (ability.nobody or not ability.targets):
        return
    most = len(_targets(game, ability))
    if not min(ability.fewest or most, most) <= len(targets) <= most:
        raise Refused(Reason.BAD_VALUE)
    for place, (wanted, target) in enumerate(zip(ability.targets, targets, strict=False)):
        if isinstance(wanted, Names):
            if target not in wanted.among(game):
                raise Refused(Reason.NOT_IN_SCENARIO)
        elif (seated := game.find(target)) is None:
            raise Refused(Reason.NO_SUCH_PLAYER)
        elif (
            reason := Reason.BAD_TARGET if target in targets[:place] else _unfit(game, actor, wanted, seated)
        ):
            raise Refused(reason, player=seated.id)


def is_planned(rules: Rules, ability: Ability) -> bool:
    """Whether it is chosen ahead. With no private line it is chosen at night like the rest."""
    return ability.when is When.AHEAD and rules.way.private_line


def is_instant(rules: Rules, ability: Ability) -> bool:
    at_any_moment = ability.when is not When.NIGHT or ability.immediate or rules.way.private_line
    return ability.at_once is not None and at_any_moment


def only_meets(rules: Rules, night: int) -> bool:
    """Whether a team with a shared ability spends this night meeting."""
    return night == 1 and (rules.way.first_night_meeting or not rules[Option.FIRST_KILL])


def works_on(rules: Rules, role: Role, ability: Ability, night: int) -> bool:
    """The public timetable of a night ability."""
    if role.faction.abilities and only_meets(rules, night):
        return False
    introductory = scenario_of(rules).first_night
    if night == 1 and introductory is not None and ability not in introductory:
        return False
    return ability.nights is None or ability.nights(rules, night)


def _targets(game: Game, ability: Ability) -> tuple[Players | Names, ...]:
    if ability.how_many is None:
        return ability.targets
    return ability.targets[: ability.how_many(len(game.players), len(game.living))]


def _abilities(game: Game, player: Player) -> tuple[Ability, ...]:
    scenario = scenario_of(game)
    if player.alive:
        phase = scenario.phase[game.phase.kind]
        in_turn = game.rules.way.moderated and phase.in_turn
        granted = tuple(ability for trait, _ in traits(game, player) for ability in trait.grants)
        return scenario.abilities_of[player.role] + granted + (in_turn or phase.abilities)
    if player.id == game.phase.subject:
        return phase_rules(game).abilities + scenario.for_the_dead
    return scenario.for_the_dead


def _why_not_theirs(game: Game, player: Player, ability: Ability | None) -> Reason:
    if ability is None or (ability.when is When.DEAD and not game.rules.way.private_line):
        return Reason.NOT_IN_SCENARIO
    if not player.alive:
        return Reason.DEAD
    if ability.when is When.BALLOT:
        return Reason.WRONG_MODE if game.rules.way.moderated else Reason.WRONG_PHASE
    return Reason.WRONG_PHASE if ability.id == SLEEP_ID else Reason.NOT_YOUR_ABILITY


def _barred(game: Game, player: Player, ability: Ability) -> str | None:
    if ability.team_vote:
        if wakes_alone(game, player):
            return Reason.WAKES_ALONE
        if (doer := performer(game, player, ability)) is None:
            return Reason.NOT_YOUR_ABILITY
        player = doer
    if ability.when is When.BALLOT and ability.purpose is not Purpose.PASS and not has_vote(game, player):
        return Reason.NO_SAY
    if player.uses.get(ability.id) == 0:
        return Reason.NO_USES_LEFT
    return _untimely(game, player, ability) or (ability.barred(game, player) if ability.barred else None)


def _untimely(game: Game, player: Player, ability: Ability) -> str | None:
    way, phase = game.rules.way, game.phase
    if ability.when is When.BALLOT:
        return Reason.WRONG_MODE if way.moderated and ability not in phase_rules(game).in_turn else None
    if ability.when is When.DEAD:
        return None if way.private_line else Reason.NOT_IN_SCENARIO
    if ability.when is When.DAY:
        return None if phase.is_day else Reason.WRONG_PHASE
    if is_planned(game.rules, ability):
        if phase.is_day:
            return None if phase.number else Reason.WRONG_PHASE
        if phase.number > 1:
            return Reason.WRONG_PHASE
        # On the first night a plan takes hold as it is made.
        if player.id in game.plans and game.plans[player.id].targets:
            return Reason.FINAL
    return _night_barred(game, player, ability) if phase.is_night else Reason.WRONG_PHASE


def _night_barred(game: Game, player: Player, ability: Ability) -> str | None:
    declared = scenario_of(game).ability
    for made in game.answers.get(player.id, ()):
        earlier = declared[made.ability]
        if is_instant(game.rules, earlier) and (earlier.group == ability.group or ability.id == SLEEP_ID):
            return Reason.FINAL
    if ability.id == SLEEP_ID:
        return None
    for trait, status in traits(game, player):
        if trait.bars and (reason := trait.bars(game, player, status, ability)):
            return reason
    works = works_on(game.rules, role_of(game, player), ability, game.phase.number)
    return None if works else Reason.NOT_TONIGHT


def _options(game: Game, actor: Player | None, wanted: Players | Names) -> tuple[Target, ...]:
    if isinstance(wanted, Names):
        return tuple(wanted.among(game))
    return tuple([player.id for player in game.players if _unfit(game, actor, wanted, player) is None])


def _unfit(game: Game, actor: Player | None, wanted: Players, target: Player) -> str | None:
    if wanted.dead:
        if target.death is None or target.gone:
            return Reason.BAD_TARGET
    elif target.death is not None and not wanted.dead_too:
        return Reason.TARGET_DEAD
    if actor is not None and actor.id == target.id and not wanted.self_too:
        return Reason.NOT_YOURSELF
    if actor is not None and wanted.unless_for and (reason := wanted.unless_for(game, actor, target)):
        return reason
    return wanted.unless(game, target) if wanted.unless else None
