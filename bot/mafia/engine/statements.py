"""The public record: statements, which nobody checks for truth, and the votes that everyone saw."""

from msgspec.structs import replace

from bot.mafia.engine.acting import may_wish
from bot.mafia.engine.offers import member
from bot.mafia.engine.speech import OpenChannel, channel
from bot.mafia.model.abilities import Purpose
from bot.mafia.model.change import Change
from bot.mafia.model.events import Chose, Crowd, Said, Team
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Game, Phase
from bot.mafia.model.statements import Saying, Statement, Vote

STATEMENTS_A_DAY = 10
KEPT_OF_EACH = 24
KEPT_VOTES = 200
_OPEN = frozenset(OpenChannel)
_VOTING = (Purpose.ACCUSE, Purpose.SKIP, Purpose.CONVICT, Purpose.ACQUIT, Purpose.ABSTAIN)
_AIMED = (Saying.ACCUSE, Saying.VOUCH, Saying.ASK, Saying.PROPOSE)


def why_unheard(game: Game, player: int) -> Refused | None:
    """Why this player cannot make a public statement now, if they cannot."""
    if not game.phase.is_day:
        return Refused(Reason.NIGHT_SILENCE)
    if (speaker := game.find(player)) and speaker.computer and may_wish(game, speaker):
        return None  # its last words
    try:
        return None if channel(game, player).kind in _OPEN else Refused(Reason.DEAD)
    except Refused as refusal:
        return refusal


def say(change: Change, statement: Statement) -> None:
    game = change.game
    statement = replace(statement, day=game.phase.number, serial=game.phase.serial)
    _check_names(game, statement)
    if statement.saying is Saying.PROPOSE:
        faction = role_of(game, member(game, statement.speaker)).faction
        if channel(game, statement.speaker).kind != faction.id:
            raise Refused(Reason.WRONG_PHASE)
        change.emit(Said(statement, Team(faction.id)))
        return
    if refusal := why_unheard(game, statement.speaker):
        raise refusal
    own = [each for each in game.statements if each.speaker == statement.speaker]
    today = [each for each in own if each.day == statement.day]
    if len(today) >= STATEMENTS_A_DAY:
        raise Refused("said_enough", number=STATEMENTS_A_DAY)
    if any((each.gist, each.serial) == (statement.gist, statement.serial) for each in today):
        raise Refused("already_said")
    dropped = _least_telling(own) if len(own) >= KEPT_OF_EACH else None
    game.statements = (*(each for each in game.statements if each is not dropped), statement)
    change.emit(Said(statement, Crowd.EVERYONE))


def note_votes(change: Change, phase: Phase) -> None:
    """Those cast in this step, which began in `phase`. A vote that is changed leaves no trace."""
    game = change.game
    for event in change.events:
        if not (isinstance(event, Chose) and event.audience is Crowd.EVERYONE):
            continue
        voter, purpose = event.player, scenario_of(game).ability[event.choice.ability].purpose
        if purpose not in _VOTING:
            continue
        kept = [each for each in game.votes if each.serial != phase.serial or each.voter != voter]
        on_subject = purpose in (Purpose.CONVICT, Purpose.ACQUIT)
        standing = game.answers.get(voter) if game.phase.serial == phase.serial else None
        cast = [
            Vote(voter, target, purpose is not Purpose.ACQUIT, phase.number, phase.serial)
            for choice in standing or (event.choice,)
            if choice.ability == event.choice.ability
            for target in ((phase.subject,) if on_subject else choice.targets)
            if isinstance(target, int)
        ]
        game.votes = (*kept, *cast)[-KEPT_VOTES:]


def _check_names(game: Game, statement: Statement) -> None:
    scenario, target = scenario_of(game), statement.target
    if (statement.saying is Saying.CLAIM or statement.is_report) and not scenario.allows_claims:
        raise Refused("no_claims")
    if (statement.role or statement.saying is Saying.CLAIM) and statement.role not in scenario.role:
        raise Refused(Reason.NOT_IN_SCENARIO)
    if target is None and statement.saying not in _AIMED:
        return
    if (named := game.find(target)) is None:
        raise Refused(Reason.NO_SUCH_PLAYER)
    if target == statement.speaker:
        raise Refused(Reason.NOT_YOURSELF)
    if not named.alive and not statement.is_report:
        raise Refused(Reason.TARGET_DEAD, player=target)


def _least_telling(own: list[Statement]) -> Statement:
    """Claims and reports go last, so that nobody talks a lie off the record. Today's count to the limit."""
    earlier = own[:-STATEMENTS_A_DAY]
    return min(earlier, key=lambda each: (each.saying is Saying.CLAIM, each.is_report))
