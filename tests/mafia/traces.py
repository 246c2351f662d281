"""The notation of the recorded games: commands, events and views as short lists of plain values."""

import json
import zlib

from bot.mafia import commands as c
from bot.mafia import events as e
from bot.mafia.engine import new_game, step
from bot.mafia.offers import PUBLIC_VERBS
from bot.mafia.options import Mode
from bot.mafia.refusals import Refused
from bot.mafia.roles import Attribute, Role, Verb
from bot.mafia.schedule import due, next_due
from bot.mafia.speech import channel, should_delete
from bot.mafia.state import Choice, Lineup
from bot.mafia.table import signals, wake_order
from bot.mafia.views import public_view, recipients, seat_view

PLAIN = {
    "join": c.Join,
    "leave": c.Leave,
    "away": c.Away,
    "back": c.Back,
    "wish": c.Wish,
    "validate": c.Validate,
    "extend": c.Extend,
    "grace": c.Grace,
    "timeout": c.Timeout,
    "touch": c.Touch,
    "proceed": c.Proceed,
    "computers": c.SetComputers,
    "start": c.Start,
}


class Playback:
    def __init__(self, trace):
        roles = trace["roles"] and tuple(map(Role, trace["roles"]))
        lineup = Lineup(roles, tuple(map(Attribute, trace["attributes"])))
        self.game = new_game(bytes.fromhex(trace["seed"]), Mode(trace["mode"]), trace["options"], 0, lineup)
        self.now = 0
        self.steps = 0

    def play(self, name, *arguments):
        """What came of the command, and the views after it."""
        self.steps += 1
        try:
            command = self._command(name, *arguments)
            self.game, events = step(self.game, command, self.now)
        except Refused as refusal:
            return plain([["refused", refusal.reason], None])
        told = [[*_event(event), recipients(self.game, event.audience)] for event in events]
        return plain([told, _views(self.game, self.steps)])

    def _command(self, name, *arguments):
        match name, *arguments:
            case ("tick",):
                self.now = max(self.now, next_due(self.game))
                return due(self.game, self.now)
            case "act", player, verb, target:
                return c.Act(player, Choice(Verb(verb), target))
            case "decide", "nominate", target:
                return c.Accuse(target)
            case "decide", "guilty" | "innocent" as verdict, _:
                return c.RecordVerdict(verdict == "guilty")
            case "decide", _, target:
                return c.Lynch(target)
        return PLAIN[name](*arguments)


def plain(value):
    return json.loads(json.dumps(value))


def checksum(views):
    return zlib.crc32(json.dumps(views).encode()) % 4096


def _event(event):
    match event:
        case e.Chose(player, choice):
            return "chose", player, _choice(choice)
        case e.PhaseBegan(phase, opening):
            return "phase", _phase(phase), opening
        case e.RoleDealt(player, card) | e.RoleChanged(player, card):
            return type(event).__name__, player, _card(card)
        case e.Found(player, finding):
            return "found", player, _finding(finding)
        case e.Notified(player, notice):
            return "notice", player, notice, None
        case e.Captured(player, prisoner):
            return "notice", player, "captured", prisoner
        case e.MayorRevealed(player):
            return "news", "mayor", player
        case e.Recruited(player):
            return "news", "recruited", player
        case e.Started(setup):
            return "started", setup.roles, setup.sides, setup.attributes
        case e.Dawn(number, deaths, silenced, mafia):
            return "dawn", number, _obituaries(deaths), silenced, mafia
        case e.Dusk(number, how, deaths, tally):
            return "dusk", number, how, _obituaries(deaths), _tally(tally)
        case e.Departed(player, reason, deaths):
            return "departed", player, reason, _obituaries(deaths)
        case e.Died(player, obituary):
            return "died", player, _obituaries([obituary])
        case e.VerdictReached(accused, guilty, tally):
            return "verdict", accused, guilty, _tally(tally)
        case e.TieBroken(tie):
            return "tie", tie.candidates, tie.face
        case e.NightReported(record):
            return "night", _night(record)
        case e.Closed(reason):
            return "closed", reason
        case e.Ended(end):
            cast = [(player.dealt, player.role, player.attributes) for player in end.cast]
            nights = list(map(_night, end.nights))
            return "ended", end.winner, end.winners, end.co_winners, end.seers, cast, nights
    return type(event).__name__, *(getattr(event, field) for field in event.__match_args__)


def _views(game, turn):
    """The public's, and one seat's in turn."""
    if game.over or not game.dealt:
        return next_due(game)
    public, player = public_view(game), game.players[turn % len(game.players)].id
    seat = seat_view(game, player)
    try:
        heard = channel(game, player)
        talk = heard.kind, heard.listeners, heard.unnamed
    except Refused as refusal:
        talk = refusal.reason
    offers = sorted(
        [verb, [target for target in targets if target]]
        for verb, targets in seat.offers.items()
        if game.mode is not Mode.TABLE or verb not in PUBLIC_VERBS
    )
    script = None
    if game.mode is Mode.TABLE and not game.phase.is_day:
        calls = [(call.awake, call.verb, call.actor) for call in wake_order(game)]
        script = calls, list(map(_event, signals(game)))
    return (
        (next_due(game), _phase(game.phase), _tally(public.tally), public.yet_to_vote, public.living),
        [(each.revealed, each.silenced, each.away) for each in public.seats if not each.obituary],
        (_card(seat.card), offers, list(map(_choice, seat.chosen)), _tally(seat.family_tally)),
        (seat.jailed, seat.prisoner, seat.may_wish, list(map(_finding, seat.findings))),
        (talk, should_delete(game, player), script),
    )


def _choice(choice):
    return choice.verb, choice.target


def _tally(tally):
    return [(*_choice(count.choice), count.voters, count.votes) for count in tally]


def _phase(phase):
    clocks = phase.deadline, phase.day_ends, phase.reminded, phase.overdue
    return phase.kind, phase.number, phase.serial, phase.accused, phase.finalists, phase.tried, *clocks


def _card(card):
    mates = [(mate.player, mate.role) for mate in card.mates]
    return card.role, card.attributes, card.uses, mates, card.lover, card.target


def _finding(finding):
    return finding.night, finding.verb, finding.target, finding.suspicious, finding.roles, finding.players


def _obituaries(deaths):
    return [(death.player, death.fate, death.role) for death in deaths]


def _night(record):
    deeds = [(deed.actor, deed.role, deed.verb, deed.target, deed.outcome) for deed in record.deeds]
    ties = [(record.tie.candidates, record.tie.face)] if record.tie else []
    return deeds, [(death.player, death.cause) for death in record.deaths], ties
