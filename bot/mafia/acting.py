"""Taking a seat's choice."""

from bot.mafia.events import Audience, Chose, Crowd, Found, MayorRevealed, Seat, WishGranted
from bot.mafia.findings import honest_finding
from bot.mafia.jail import holds, review_holds
from bot.mafia.offers import PUBLIC_VERBS, check
from bot.mafia.options import Mode
from bot.mafia.phases import advance, conclude
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import PREDICTIONS, Verb
from bot.mafia.state import Choice, Player
from bot.mafia.tally import free_mafia
from bot.mafia.turn import Turn, member
from bot.mafia.views import may_wish

_WITHDRAWAL = Choice(Verb.NOMINATE, None)


def act(turn: Turn, player_id: int, choice: Choice) -> None:
    game = turn.game
    player = member(game, player_id)
    check(game, player, choice)
    if player.missed:
        turn.update(player.id, missed=0)
    turn.emit(Chose(player.id, choice, _audience(player, choice.verb)))
    if choice.verb in PREDICTIONS:
        turn.update(player.id, prediction=PREDICTIONS[choice.verb])
        return
    if choice.verb is Verb.REST:
        conclude(turn)
        return
    if choice.verb is Verb.REVEAL:
        turn.update(player.id, revealed=True)
        turn.emit(MayorRevealed(player.id))
    elif game.phase.is_day:
        _choose_by_day(turn, player, choice)
    else:
        _choose_by_night(turn, player, choice)
    advance(turn)


def _audience(player: Player, verb: Verb) -> Audience:
    if verb in PUBLIC_VERBS:
        return Crowd.EVERYONE
    return Crowd.MAFIA if verb is Verb.KILL else Seat(player.id)


def _answer(turn: Turn, player: int, *made: Choice) -> None:
    """Replaces a player's answers, and moves them to the end of the queue."""
    answers = dict(turn.game.answers)
    answers.pop(player, None)
    turn.game.answers = answers | {player: made} if made else answers


def _choose_by_day(turn: Turn, player: Player, choice: Choice) -> None:
    if choice.verb is Verb.JAIL:
        turn.game.warrants = turn.game.warrants | {player.id: choice.target}
    elif choice == _WITHDRAWAL:
        _answer(turn, player.id)
    elif turn.game.answers.get(player.id) != (choice,):
        _answer(turn, player.id, choice)


def _choose_by_night(turn: Turn, player: Player, choice: Choice) -> None:
    game = turn.game
    at_table = game.mode is Mode.TABLE
    for chooser in free_mafia(game, {}) if at_table and choice.verb is Verb.KILL else [player]:
        earlier = () if choice.verb is Verb.SLEEP else game.answers.get(chooser.id, ())
        _answer(
            turn,
            chooser.id,
            *(made for made in earlier if made.verb not in (choice.verb, Verb.SLEEP)),
            choice,
        )

    if choice.verb is Verb.JAIL or (at_table and player.id in game.warrants and choice.verb is Verb.SLEEP):
        before = holds(game)
        game.warrants = game.warrants | {player.id: choice.target}
        if not at_table:
            turn.emit(*review_holds(turn, before, {player.id}))
    elif choice.verb is Verb.CHECK and choice.target is not None and game.rules.instant_check:
        finding = honest_finding(game, player.id, choice.verb, choice.target, game[choice.target].role)
        turn.update(player.id, findings=(*player.findings, finding))
        turn.emit(Found(player.id, finding))


def wish(turn: Turn, player_id: int) -> None:
    if not may_wish(turn.game, member(turn.game, player_id)):
        raise Refused(Reason.NO_WISH)
    turn.update(player_id, wished=True)
    turn.emit(WishGranted(player_id))
