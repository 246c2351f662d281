"""What each of /init's verbs does to a fight, and its answer. These run inside the fight's transaction."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from bot.dice.combatants import DIE, read_combatants
from bot.dice.hit_points import read_changes
from bot.dice.initiative import Initiative, roll_initiative
from bot.dice.limits import MAX_NAME
from bot.dice.lists import ANY_MARK, split_list
from bot.dice.names import name_key
from bot.dice.tracker import Fighter, Person, Tracker
from bot.dice.verbs import Verb
from bot.hosting.messages import Keyboard
from bot.i18n import Translator
from bot.telegram.fight.keyboards import removal_keyboard, turn_keyboard
from bot.telegram.fight.order import doubt
from bot.telegram.fight.requests import running
from bot.telegram.fight.saving import SavedFight
from bot.wording import tracker as wording
from bot.wording.rows import rows, shown_name, shown_names
from bot.wording.text import cut
from bot.wording.turn_order import initiative_row, short_number

_MOST_REMOVAL_BUTTONS = 8
_MOST_WITH_DICE = 20


class Answer(NamedTuple):
    html: Markup
    keyboard: Keyboard | None = None


class Command(NamedTuple):
    saved: SavedFight
    person: Person
    text: str
    """What follows the verb."""
    t: Translator

    @property
    def tracker(self) -> Tracker:
        return running(self.saved).tracker

    @property
    def own_entry(self) -> Fighter | None:
        return next(iter(self.tracker.entries_of(self.person)), None)

    @property
    def own_name(self) -> str:
        return self.own_entry.name if self.own_entry else self.person.names[0]

    def rolled(self, taken: Iterable[str] = ()) -> list[Initiative]:
        return roll_initiative(self.text, own_name=self.own_name, taken=taken)

    def listing(self, lines: list[Markup]) -> Answer:
        return Answer(rows(lines, right_to_left=self.t.right_to_left))


def _add(command: Command, *, own: bool = False) -> Answer:
    """A person's own name, or none, rolls again for the entry that they have."""
    tracker, t = command.tracker, command.t
    rolled = command.rolled(taken=tracker.names)
    if len(rolled) == 1 and (mine := command.own_entry) and name_key(rolled[0].name) == name_key(mine.name):
        return command.listing([_update(tracker, mine, rolled[0], t)])
    fighters = [
        Fighter(
            cut(each.name, MAX_NAME), float(each.total), each.combatant.hit_points, each.combatant.username
        )
        for each in rolled
    ]
    (tracker.join if own else tracker.add)(fighters, command.person)
    lines = [
        "➕ "
        + initiative_row(each._replace(name=fighter.name), t.right_to_left, len(rolled) <= _MOST_WITH_DICE)
        for each, fighter in zip(rolled, fighters, strict=True)
    ]
    return command.listing([*lines, *filter(None, [doubt(rolled, t)])])


def _join(command: Command) -> Answer:
    """With a name from the list, the person takes that entry. Otherwise they add their own."""
    tracker, person = command.tracker, command.person
    command = command._replace(text=command.text if command.text.strip() else DIE)
    first, *others = read_combatants(command.text, command.own_name)
    listed = [fighter for fighter in tracker.fighters if name_key(fighter.name) == name_key(first.name)]
    if not others and listed and listed[0].player != person.id and first.name != command.own_name:
        tracker.claim(listed[0], person)
        if not first.has_roll:
            return Answer(command.t("fight.already_in", name=shown_name(listed[0].name)))
    return _add(command, own=True)


def _set(command: Command) -> Answer:
    tracker = command.tracker
    return command.listing(
        [
            _update(tracker, tracker.find(each.name, command.person), each, command.t)
            for each in command.rolled()
        ]
    )


def _update(tracker: Tracker, fighter: Fighter, given: Initiative, t: Translator) -> Markup:
    """Changes what was given. A name with nothing else is rolled again."""
    written, given = given.combatant, given._replace(name=fighter.name)
    fighter.hit_points = written.hit_points or fighter.hit_points
    if written.username:
        fighter.username, fighter.player = written.username, None
    if not written.has_roll and (written.hit_points or written.username):
        return initiative_row(given._replace(total=fighter.initiative), t.right_to_left, with_dice=False)
    before = t("fight.instead_of", n=short_number(fighter.initiative))
    tracker.move(fighter, float(given.total))
    return Markup("{} ({})").format(initiative_row(given, t.right_to_left), before)


def _remove(command: Command) -> Answer:
    tracker, text = command.tracker, command.text
    names = [item.of(text) for item in split_list(text, ANY_MARK)] or [""]
    fighters = {fighter.number: fighter for fighter in (tracker.find(name, command.person) for name in names)}
    for fighter in fighters.values():
        tracker.remove(fighter)
    return Answer(
        command.t("fight.removed", names=shown_names(fighter.name for fighter in fighters.values()))
    )


def _hit_points(command: Command) -> Answer:
    tracker, changed, fallen = command.tracker, [], {}
    for change in read_changes(command.text, tracker.names):
        fighter = tracker.find(change.name, command.person)
        fighter.hit_points = change.applied(fighter.hit_points)
        changed.append((fighter.name, change, fighter.hit_points))
        if fighter.is_fallen_monster:
            fallen[fighter.number] = fighter
    removable = list(fallen.values())[:_MOST_REMOVAL_BUTTONS]
    keyboard = removal_keyboard(running(command.saved).token, command.saved.venue.topic, removable, command.t)
    return Answer(wording.hit_point_changes(changed, command.t), keyboard)


def _next(command: Command) -> None:
    command.tracker.next_turn(command.person)


def _back(command: Command) -> None:
    command.tracker.previous_turn(command.person)


def _end(command: Command) -> Answer:
    tracker = command.tracker
    tracker.check_run_by(command.person)
    command.saved.end()
    return Answer("🏁 " + command.t("fight.ended", n=tracker.round))


def _show(command: Command) -> Answer:
    """A copy, for when talk has buried the board. The board itself stays where it was pinned."""
    fight, t = running(command.saved), command.t
    keyboard = turn_keyboard(fight.token, command.saved.venue.topic, fight.tracker, t)
    return Answer(wording.board(fight.tracker, fight.title, t), keyboard)


HANDLERS: dict[Verb, Callable[[Command], Answer | None]] = {
    Verb.ADD: _add,
    Verb.JOIN: _join,
    Verb.SET: _set,
    Verb.REMOVE: _remove,
    Verb.HP: _hit_points,
    Verb.NEXT: _next,
    Verb.BACK: _back,
    Verb.END: _end,
    Verb.SHOW: _show,
}
