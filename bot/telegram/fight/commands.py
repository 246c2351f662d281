"""/init: rolls a turn order, or changes the fight that is tracked here."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from bot.dice import NotationError, Span
from bot.dice.combatants import DIE
from bot.dice.hit_points import read_changes
from bot.dice.initiative import Initiative, roll_initiative
from bot.dice.limits import MAX_NAME
from bot.dice.lists import ANY_MARK, split_list
from bot.dice.names import name_key
from bot.dice.tracker import Fighter, Person, Tracker, TrackerError
from bot.hosting.messages import Keyboard
from bot.i18n import Translator
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.fight import order
from bot.telegram.fight.keyboards import removal_keyboard, turn_keyboard
from bot.telegram.fight.requests import Request, running
from bot.telegram.fight.saving import SavedFight
from bot.telegram.fight.verbs import Verb, read_verb
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording import tracker as wording
from bot.wording.rows import rows, shown_names
from bot.wording.text import cleaned, cut
from bot.wording.turn_order import initiative_row, short_number

_MOST_REMOVAL_BUTTONS = 8
_MOST_WITH_DICE = 20


class _Command(NamedTuple):
    saved: SavedFight
    person: Person
    text: str
    """What follows the verb."""
    t: Translator

    @property
    def tracker(self) -> Tracker:
        return running(self.saved).tracker


class _Answer(NamedTuple):
    html: Markup
    keyboard: Keyboard | None = None


async def init(incoming: IncomingMessage) -> None:
    text = incoming.arguments = cleaned(incoming.arguments)
    t, (verb, start) = incoming.t, read_verb(text)
    if verb is None:
        await order.roll_order(incoming)
        return
    if verb is Verb.HELP:
        order.offer_tracking(incoming, Markup("\n\n").join([t("fight.order.guide"), t("fight.guide")]))
        return

    def work(saved: SavedFight, person: Person) -> _Answer | None:
        return _HANDLERS[verb](_Command(saved, person, text[start:], t))

    try:
        answer = await Request.of_message(incoming).run(work, needs_rights=verb not in (Verb.SHOW, Verb.JOIN))
    except NotationError as error:
        raise error.within(text, Span(start, len(text))) from None
    except TrackerError as error:
        if verb is Verb.SHOW:
            order.offer_tracking(incoming, t("fight.order.guide"))
        else:
            incoming.reply(wording.refusal(error, t))
        return
    if answer:
        incoming.reply(answer.html, reply_markup(answer.keyboard))


def _add(command: _Command, *, own: bool = False) -> _Answer:
    """A person's own name, or none, rolls again for the entry that they have."""
    tracker, person, t = command.tracker, command.person, command.t
    mine = next(iter(tracker.entries_of(person)), None)
    text = command.text if command.text.strip() or not own else DIE
    rolled = roll_initiative(text, own_name=mine.name if mine else person.names[0], taken=tracker.names)
    if mine and len(rolled) == 1 and name_key(rolled[0].name) == name_key(mine.name):
        return _Answer(
            rows([_update(tracker, mine, rolled[0], t, always_roll=True)], right_to_left=t.right_to_left)
        )
    fighters = [
        Fighter(
            cut(each.name, MAX_NAME), float(each.total), each.combatant.hit_points, each.combatant.username
        )
        for each in rolled
    ]
    (tracker.join if own else tracker.add)(fighters, person)
    named = [each._replace(name=fighter.name) for each, fighter in zip(rolled, fighters, strict=True)]
    lines = [
        "➕ " + initiative_row(each, t.right_to_left, with_dice=len(named) <= _MOST_WITH_DICE)
        for each in named
    ]
    return _Answer(rows(lines, right_to_left=t.right_to_left))


def _set(command: _Command) -> _Answer:
    tracker, person, t = command.tracker, command.person, command.t
    mine = next(iter(tracker.entries_of(person)), None)
    rolled = roll_initiative(command.text, own_name=mine.name if mine else "")
    lines = [_update(tracker, tracker.find(each.name, person), each, t) for each in rolled]
    return _Answer(rows(lines, right_to_left=t.right_to_left))


def _update(
    tracker: Tracker, fighter: Fighter, given: Initiative, t: Translator, always_roll: bool = False
) -> Markup:
    """Changes what was given. A name with nothing else is rolled again."""
    written = given.combatant
    fighter.hit_points = written.hit_points or fighter.hit_points
    if written.username:
        fighter.username, fighter.player = written.username, None
    has_roll = written.notation.start < written.notation.end
    if not (has_roll or always_roll) and (written.hit_points or written.username):
        kept = given._replace(name=fighter.name, total=fighter.initiative, result=None, roll_offs=())
        return initiative_row(kept, t.right_to_left)
    before = t("fight.instead_of", n=short_number(fighter.initiative))
    tracker.move(fighter, float(given.total))
    return Markup("{} ({})").format(
        initiative_row(given._replace(name=fighter.name), t.right_to_left), before
    )


def _remove(command: _Command) -> _Answer:
    tracker, text = command.tracker, command.text
    names = [item.of(text) for item in split_list(text, ANY_MARK)] or [""]
    fighters = {fighter.number: fighter for fighter in (tracker.find(name, command.person) for name in names)}
    for fighter in fighters.values():
        tracker.remove(fighter)
    return _Answer(
        command.t("fight.removed", names=shown_names(fighter.name for fighter in fighters.values()))
    )


def _hit_points(command: _Command) -> _Answer:
    tracker, changed, fallen = command.tracker, [], {}
    for change in read_changes(command.text, tracker.names):
        fighter = tracker.find(change.name, command.person)
        fighter.hit_points = change.applied(fighter.hit_points)
        changed.append((fighter.name, change, fighter.hit_points))
        if fighter.is_fallen_monster:
            fallen[fighter.number] = fighter
    removable = list(fallen.values())[:_MOST_REMOVAL_BUTTONS]
    keyboard = removal_keyboard(running(command.saved).token, command.saved.venue.topic, removable, command.t)
    return _Answer(wording.hit_point_changes(changed, command.t), keyboard)


def _next(command: _Command) -> None:
    command.tracker.next_turn(command.person)


def _back(command: _Command) -> None:
    command.tracker.previous_turn(command.person)


def _end(command: _Command) -> _Answer:
    tracker = command.tracker
    tracker.check_run_by(command.person)
    command.saved.end()
    return _Answer("🏁 " + command.t("fight.ended", n=tracker.round))


def _show(command: _Command) -> _Answer:
    """A copy, for when talk has buried the board. The board itself stays where it was pinned."""
    fight, t = running(command.saved), command.t
    keyboard = turn_keyboard(fight.token, command.saved.venue.topic, fight.tracker, t)
    return _Answer(wording.board(fight.tracker, fight.title, t), keyboard)


_HANDLERS: dict[Verb, Callable[[_Command], _Answer | None]] = {
    Verb.ADD: _add,
    Verb.JOIN: partial(_add, own=True),
    Verb.SET: _set,
    Verb.REMOVE: _remove,
    Verb.HP: _hit_points,
    Verb.NEXT: _next,
    Verb.BACK: _back,
    Verb.END: _end,
    Verb.SHOW: _show,
}
