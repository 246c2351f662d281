"""Presses on the tracker's buttons."""

from functools import partial

from markupsafe import Markup

from bot.dice import roll
from bot.dice.combatants import DIE
from bot.dice.limits import MAX_NAME
from bot.dice.tracker import Fighter, Person, Reason, Tracker, TrackerError
from bot.i18n import Translator, without_tags
from bot.telegram.fight.keyboards import Action, ButtonData
from bot.telegram.fight.requests import Request
from bot.telegram.fight.saving import SavedFight, Venue
from bot.telegram.updates.incoming import Press
from bot.wording.rows import shown_name
from bot.wording.text import cleaned, cut


async def pressed(press: Press) -> None:
    data = ButtonData.read(press.data)
    if data is None or press.query.message is None:
        press.answer(press.t.plain("bot.stale_button"))
        return
    request = Request.of_press(press, Venue(press.query.message.chat.id, data.topic))
    if notice := await request.run(partial(_act, data, press.t), needs_rights=data.action is not Action.JOIN):
        press.answer(without_tags(notice))


def _act(data: ButtonData, t: Translator, saved: SavedFight, person: Person) -> Markup | None:
    if saved.fight is None or saved.fight.token != data.token:
        raise TrackerError(Reason.FIGHT_OVER)
    tracker = saved.fight.tracker
    match data.action:
        case Action.NEXT | Action.BACK:
            (tracker.next_turn if data.action is Action.NEXT else tracker.previous_turn)(person)
            saved.board_in_view = True
            # In a busy group, the board's edit takes some seconds.
            return t("fight.turn", name=shown_name(tracker.names[tracker.place]))
        case Action.END_TURN:
            tracker.next_turn(person, only_from=data.number)
        case Action.JOIN:
            return _join(tracker, person, t)
        case Action.REMOVE:
            fighter = tracker.find_number(data.number, person)
            tracker.remove(fighter)
            return t("fight.removed", names=shown_name(fighter.name))
    return None


def _join(tracker: Tracker, person: Person, t: Translator) -> Markup:
    if own := tracker.entries_of(person):
        return t("fight.already_in", name=shown_name(own[0].name))
    total = int(roll(DIE).total)
    tracker.join([Fighter(cut(cleaned(person.names[0]), MAX_NAME), total)], person)
    return t("fight.joined", n=total)
