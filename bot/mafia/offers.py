"""What a seat may do now. Buttons, typed commands and computer players all go by this."""

from bot.mafia.jail import known_holds, precedence
from bot.mafia.options import Disclosure, Mode
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import PREDICTIONS, ROLES, Side, Verb
from bot.mafia.state import Choice, Game, PhaseKind, Player
from bot.mafia.turn import living_target

VERDICTS = (Verb.GUILTY, Verb.INNOCENT, Verb.ABSTAIN)
_PHASE_VERBS: dict[PhaseKind, tuple[Verb, ...]] = {
    PhaseKind.NIGHT: (Verb.SLEEP,),
    PhaseKind.VOTE: (Verb.VOTE,),
    PhaseKind.RUNOFF: (Verb.VOTE,),
    PhaseKind.NOMINATION: (Verb.NOMINATE, Verb.SKIP),
    PhaseKind.DEFENCE: (Verb.REST,),
    PhaseKind.VERDICT: VERDICTS,
}
PUBLIC_VERBS = frozenset({Verb.VOTE, Verb.NOMINATE, Verb.SKIP, Verb.REST, *VERDICTS})
UNTARGETED = frozenset({Verb.SLEEP, Verb.SKIP, Verb.REST, Verb.REVEAL, *VERDICTS, *PREDICTIONS})


def choices(game: Game, player: int) -> tuple[Choice, ...]:
    """Empty for an outsider. Each verb's targets are by seat, with nobody last."""
    seated = game.find(player)
    offered = offers(game, seated) if seated else {}
    return tuple(Choice(verb, target) for verb, targets in offered.items() for target in targets)


def chosen(game: Game, player: int) -> tuple[Choice, ...]:
    """The player's standing choices: this phase's, and by day a captor's prisoner."""
    answers = game.answers.get(player, ())
    if game.phase.is_day and player in game.warrants:
        return (*answers, Choice(Verb.JAIL, game.warrants[player]))
    return answers


def offers(game: Game, player: Player) -> dict[Verb, tuple[int | None, ...]]:
    return {verb: _targets(game, player, verb) for verb in open_verbs(game, player)}


def open_verbs(game: Game, player: Player) -> list[Verb]:
    if player.gone or game.phase.kind in (PhaseKind.LOBBY, PhaseKind.ENDED):
        return []
    verbs = (*_abilities(player), *_PHASE_VERBS.get(game.phase.kind, ())) if player.alive else PREDICTIONS
    return [verb for verb in verbs if _barred(game, player, verb) is None]


def check(game: Game, player: Player, choice: Choice) -> None:
    """Refuses whatever `choices` does not list, with the reason."""
    if reason := _barred(game, player, choice.verb):
        raise Refused(reason)
    if choice.target in _targets(game, player, choice.verb):
        return
    target = living_target(game, choice.target)
    if target.id == player.id:
        raise Refused(Reason.NOT_YOURSELF)
    tried = choice.verb is Verb.NOMINATE and target.id in game.phase.tried
    raise Refused(Reason.ALREADY_TRIED if tried else Reason.BAD_TARGET, player=target.id)


def _abilities(player: Player) -> tuple[Verb, ...]:
    spec = player.spec
    own = (spec.verb,) if spec.verb else ()
    return (Verb.KILL, *own) if spec.side is Side.MAFIA else own


def _targets(game: Game, player: Player, verb: Verb) -> tuple[int | None, ...]:
    if verb in UNTARGETED:
        return (None,)
    living = game.living
    if verb is Verb.NOMINATE:
        living = [other for other in living if other.id not in game.phase.tried]
    elif verb is Verb.CONVERT:
        living = [other for other in living if other.spec.side is not Side.CULT]
    elif verb is Verb.VOTE and game.phase.kind is PhaseKind.RUNOFF:
        living = [other for other in living if other.id in game.phase.finalists]
    self_too = verb is Verb.KILL or (verb is player.spec.verb and player.spec.self_target)
    return (*[other.id for other in living if self_too or other.id != player.id], None)


def _barred(game: Game, player: Player, verb: Verb) -> Reason | None:
    if verb in PREDICTIONS:
        return _prediction_barred(game, player, verb)
    if not player.alive:
        return Reason.DEAD
    if verb in PUBLIC_VERBS:
        return _vote_barred(game, player, verb)
    if verb is not Verb.SLEEP and verb not in _abilities(player):
        return Reason.NOT_YOUR_ABILITY
    if verb is player.spec.verb and player.uses == 0:
        return Reason.NO_USES_LEFT
    if verb is Verb.REVEAL:
        return Reason.FINAL if player.revealed else None if game.phase.is_day else Reason.WRONG_PHASE
    if verb is Verb.JAIL and game.mode is not Mode.TABLE:
        return _capture_barred(game, player)
    return _night_barred(game, player, verb)


def _prediction_barred(game: Game, player: Player, verb: Verb) -> Reason | None:
    if not game.rules.predictions:
        return Reason.NOT_IN_SCENARIO
    if player.alive:
        return Reason.NOT_YOUR_ABILITY
    if player.prediction:
        return Reason.FINAL
    in_play = any(ROLES[other.dealt].camp is PREDICTIONS[verb] for other in game.players)
    return None if in_play or game.rules.setup is not Disclosure.OPEN else Reason.NOT_IN_SCENARIO


def _vote_barred(game: Game, player: Player, verb: Verb) -> Reason | None:
    if game.mode is Mode.TABLE:
        return Reason.WRONG_MODE
    if verb not in _PHASE_VERBS.get(game.phase.kind, ()):
        return Reason.WRONG_PHASE
    if game.phase.accused == player.id:
        return None if verb is Verb.REST else Reason.ON_TRIAL
    return Reason.NOT_YOUR_ABILITY if verb is Verb.REST else None


def _capture_barred(game: Game, player: Player) -> Reason | None:
    """A prisoner is named by day, or as the first night opens."""
    phase = game.phase
    if phase.is_day:
        return Reason.WRONG_PHASE if phase.kind is PhaseKind.INTRO else None
    if phase.number > 1:
        return Reason.WRONG_PHASE
    if game.warrants.get(player.id) is not None:
        return Reason.FINAL
    # A kidnapped Jailor may still choose, or the quicker of the two would come first.
    for captor, prisoner in known_holds(game).items():
        if prisoner == player.id and precedence(game[captor]) < precedence(player):
            return Reason.JAILED
    return None


def _night_barred(game: Game, player: Player, verb: Verb) -> Reason | None:
    if game.phase.kind is not PhaseKind.NIGHT:
        return Reason.WRONG_PHASE
    if game.rules.instant_check and any(made.verb is Verb.CHECK for made in game.answers.get(player.id, ())):
        return Reason.FINAL
    if verb is Verb.SLEEP:
        return None
    if player.id in known_holds(game).values():
        return Reason.JAILED
    only_meets = game.mode is Mode.TABLE and player.spec.side is Side.MAFIA
    if game.phase.number == 1 and (only_meets or (verb is Verb.CHECK and not game.rules.first_check)):
        return Reason.NOT_TONIGHT
    return Reason.NOT_TONIGHT if player.rests_on == game.phase.number else None
