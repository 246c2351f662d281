"""Taking a seat's choice, a moderator's ruling and a victim's wish for last words."""

from bot.mafia.engine.agenda import advance, move_on
from bot.mafia.engine.night import review_plans, spend_use
from bot.mafia.engine.offers import check, check_targets, is_instant, is_planned, member
from bot.mafia.engine.secret_votes import is_secret_vote
from bot.mafia.model.abilities import Ability, When
from bot.mafia.model.change import Change
from bot.mafia.model.commands import Counted, Decide, ModeratorCommand, Proceed
from bot.mafia.model.events import Audience, Chose, Crowd, Seat, Team, WishGranted
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.options import LastWords, Option
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import phase_rules, role_of
from bot.mafia.model.state import Choice, Game, Player


def act(change: Change, player_id: int, choice: Choice) -> None:
    game = change.game
    player = member(game, player_id)
    ability = check(game, player, choice)
    if player.missed:
        change.update(player.id, missed=0)
    change.emit(Chose(player.id, choice, _audience(game, player, ability)))
    if ability.when is When.BALLOT or (game.phase.is_night and ability.when is not When.DEAD):
        phase_rules(game).record(change, player, ability, choice)
    if is_planned(game.rules, ability):
        game.plans = game.plans | {player.id: choice}
        change.emit(*review_plans(change, {player.id}))
    elif ability.at_once and is_instant(game.rules, ability):
        if ability.when is When.DAY:  # a night ability's use is spent as the night resolves
            spend_use(change, player.id, ability)
        ability.at_once(change, player, choice)
    advance(change)


def unvote(change: Change, player_id: int) -> None:
    player = member(change.game, player_id)
    if not player.alive:
        raise Refused(Reason.DEAD)
    phase_rules(change.game).withdraw(change, player)


def moderate(change: Change, command: ModeratorCommand) -> None:
    game = change.game
    if not game.rules.way.moderated:
        raise Refused(Reason.WRONG_MODE)
    rules = phase_rules(game)
    rulings, poll = {ability.id: ability for ability in rules.rulings}, rules.poll(game)
    match command:
        case Proceed() if not rulings:
            rules.finish(change)
        case Decide(choice) if choice.ability in rulings:
            check_targets(game, None, rulings[choice.ability], choice.targets)
            rules.decide(change, choice)
        case Counted(votes) if poll:
            rules.counted(change, _tally(poll, votes))
        case _:
            raise Refused(Reason.WRONG_PHASE)
    move_on(change)


def _tally(poll: Poll, votes: tuple[int, ...]) -> tuple[Count, ...]:
    cast = sum(votes) if poll.one_each else max(votes, default=0)
    if len(votes) != len(poll.choices) or min(votes, default=0) < 0 or cast > poll.voters:
        raise Refused(Reason.BAD_VALUE)
    if poll.rest_to_last:
        votes = (*votes[:-1], votes[-1] + poll.voters - cast)
    counts = [Count(choice, (), number) for choice, number in zip(poll.choices, votes, strict=True) if number]
    return tuple(sorted(counts, key=lambda count: -count.votes))


def may_wish(game: Game, player: Player) -> bool:
    """From a death until the end of the first day that begins after it."""
    death, phase, whose = player.death, game.phase, game.rules[Option.LAST_WORDS]
    if death is None or player.wished or player.gone or game.over or not game.rules.way.private_line:
        return False
    if death.at_night:
        return whose != LastWords.NONE and phase.is_day and phase.number == death.number
    return whose == LastWords.ALL and phase.number <= death.number + 1


def wish(change: Change, player_id: int) -> None:
    if not may_wish(change.game, member(change.game, player_id)):
        raise Refused(Reason.NO_WISH)
    change.update(player_id, wished=True)
    change.emit(WishGranted(player_id))


def _audience(game: Game, player: Player, ability: Ability) -> Audience:
    if ability.when is When.BALLOT:
        return Seat(player.id) if phase_rules(game).sealed or is_secret_vote(game) else Crowd.EVERYONE
    return Team(role_of(game, player).faction.id) if ability.team_vote else Seat(player.id)
