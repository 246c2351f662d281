"""The notation of the recorded games: commands, events and views as short lists of plain values."""

import json
import zlib

from msgspec.structs import replace

from bot.mafia import (
    Choice,
    Lineup,
    Mode,
    Refused,
    channel,
    events,
    moderator_view,
    new_game,
    next_due,
    public_view,
    recipients,
    seat_view,
    should_delete,
    step,
    version_1,
)
from bot.mafia.engine.night import NO_RESULT
from bot.mafia.model import commands
from bot.players import next_command

PLAIN = {
    "join": commands.Join,
    "leave": commands.Leave,
    "away": commands.Away,
    "back": commands.Back,
    "wish": commands.Wish,
    "validate": commands.Validate,
    "extend": commands.Extend,
    "grace": commands.Grace,
    "timeout": commands.Timeout,
    "touch": commands.Touch,
    "proceed": commands.Proceed,
    "computers": commands.SetComputers,
    "start": commands.Start,
}


class Playback:
    def __init__(self, trace):
        lineup = Lineup(trace["roles"] and tuple(trace["roles"]), tuple(trace["attributes"]))
        options = trace["options"] | {"AUTO-START": 0}  # that version's lobbies waited for their host
        options |= {"LEVEL": "basic"}
        self.game = new_game(bytes.fromhex(trace["seed"]), Mode(trace["mode"]), options, 0, lineup)
        self.game.rules = replace(self.game.rules, **version_1.fixed_rules(self.game.rules.scenario))
        self.now = 0
        self.steps = 0

    def play(self, name, *arguments):
        """What came of the command, and the views after it."""
        self.steps += 1
        try:
            command = self._command(name, *arguments)
            self.game, happened = step(self.game, command, self.now)
        except Refused as refusal:
            return plain([["refused", refusal.reason], None])
        told = [[*_event(event), recipients(self.game, event.audience)] for event in _as_released(happened)]
        return plain([told, _views(self.game, self.steps)])

    def _command(self, name, *arguments):
        match name, *arguments:
            case ("tick",):
                self.now = max(self.now, next_due(self.game))
                return next_command(self.game, self.now)
            case "act", player, verb, _ if verb.startswith("predict_"):
                return commands.Act(player, Choice("predict", (verb.removeprefix("predict_"),)))
            case "act", player, verb, target:
                return commands.Act(player, Choice(verb, (target,) if target else ()))
            case "decide", verb, target:
                return commands.Decide(Choice(verb, (target,) if target else ()))
        return PLAIN[name](*arguments)


def plain(value):
    return json.loads(json.dumps(value))


def checksum(views):
    numbers_alike = json.loads(json.dumps(views), parse_int=float)
    return zlib.crc32(json.dumps(numbers_alike).encode()) % 4096


def _as_released(happened):
    """Version 0.1.0 said nothing to an investigator with no result."""
    return [event for event in happened if getattr(event, "notice", None) != NO_RESULT]


def _event(event):
    match event:
        case events.Chose(player, choice):
            return "chose", player, _choice(choice)
        case events.PhaseBegan(phase, opening):
            return "phase", _phase(phase), opening
        case events.RoleDealt(player, card) | events.RoleChanged(player, card):
            return type(event).__name__, player, _card(card)
        case events.Found(player, finding):
            return "found", player, _finding(finding)
        case events.Notified(player, notice, about):
            return "notice", player, notice.id.removeprefix("was_"), about
        case events.Announced(news, player):
            return "news", news, player
        case events.MotionBacked(player, target, votes, needed, stops=False):
            return "MotionBacked", player, target, votes, needed
        case events.Started(setup):
            return "started", setup.roles, setup.sides, setup.attributes
        case events.Dawn(number, deaths, silenced, mafia):
            return "dawn", number, _obituaries(deaths), silenced, mafia
        case events.Dusk(number, how, deaths, tally):
            return "dusk", number, how, _obituaries(deaths), _tally(tally)
        case events.Departed(player, reason, deaths):
            return "departed", player, reason, _obituaries(deaths)
        case events.Died(player, obituary):
            return "died", player, _obituaries([obituary])
        case events.VerdictReached(accused, guilty, tally):
            return "verdict", accused, guilty, _tally(tally)
        case events.TieBroken(tie):
            return "tie", tie.candidates, tie.face
        case events.NightReported(record):
            return "night", _night(record)
        case events.Closed(reason):
            return "closed", reason
        case events.Ended(end):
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
    offers = sorted(each for offer in seat.offers for each in _offer(offer))
    script = None
    if game.rules.way.moderated and game.phase.is_night:
        moderator = moderator_view(game)
        calls = [
            (call.awake, call.abilities[0].id if call.abilities else None, call.actor)
            for call in moderator.calls
            if not call.decoy
        ]
        script = calls, list(map(_event, _as_released(moderator.signals)))
    marks = {each: {trait.id for trait in each.marks} for each in public.seats if each.alive}
    cell = seat.cell and seat.cell.trait
    return (
        (next_due(game), _phase(game.phase), _tally(public.tally), public.yet_to_vote, public.living),
        [
            ("revealed" in held, "silenced" in held, each.away_until is not None)
            for each, held in marks.items()
        ],
        (_card(seat.card), offers, list(map(_choice, seat.chosen)), _tally(seat.team_tally or ())),
        (cell == "jailed", cell and seat.cell.other, seat.may_wish, list(map(_finding, seat.findings))),
        (talk, should_delete(game, player), script),
    )


def _offer(offer):
    if offer.ability.id == "predict":
        return [[_choice(choice)[0], []] for choice in offer.choices()]
    return [[offer.ability.id, [choice.player for choice in offer.choices() if choice.targets]]]


def _choice(choice):
    return (
        (f"predict_{choice.targets[0]}", None)
        if choice.ability == "predict"
        else (choice.ability, choice.player)
    )


def _tally(tally):
    return [(*_choice(count.choice), count.voters, count.votes) for count in tally]


def _phase(phase):
    clocks = phase.deadline, phase.day_ends, phase.reminded, phase.overdue
    kind = phase.kind.removeprefix("first_")
    return kind, phase.number, phase.serial, phase.subject, phase.candidates, phase.tried, *clocks


def _card(card):
    mates = [(mate.player, mate.role) for mate in card.mates]
    bonds = {status.trait: status.other for status in card.bonds}
    uses = next(iter(card.uses.values()), None)
    return card.role, card.attributes, uses, mates, bonds.get("lovers"), bonds.get("target")


def _finding(finding):
    return (
        finding.night,
        finding.ability,
        finding.target,
        bool(finding.suspicious),
        finding.roles,
        finding.players,
    )


def _obituaries(deaths):
    return [(death.player, death.fate, death.role) for death in deaths]


def _night(record):
    deeds = [(deed.actor, deed.role, deed.ability, *deed.aimed, deed.outcome) for deed in record.deeds]
    ties = [(tie.candidates, tie.face) for tie in record.ties]
    return deeds, [(death.player, death.cause) for death in record.deaths], ties
