"""Entering who drew which card, when the moderator deals real ones."""

from collections import Counter

from bot.hosting.room import Room
from bot.telegram.mafia.table.keys import Keys, Page, table_of
from bot.telegram.mafia.views.phrases import Phrases


def entered_roles(room: Room) -> dict[int, str]:
    """None of them stands if a typed option has changed the set-up meanwhile."""
    entered = table_of(room).entered or {}
    return entered if Counter(entered.values()) <= Counter(room.views.setup.counts) else {}


def roles_to_enter(room: Room) -> list[str]:
    """The cards whose holders are not known yet. The plain role's need no entering."""
    left = Counter(room.views.setup.counts) - Counter(entered_roles(room).values())
    return [role for role in left.elements() if role != room.public.scenario.roles[0].id]


def hand_deal_page(phrases: Phrases, keys: Keys) -> Page:
    t, room, entered = phrases.t, phrases.room, entered_roles(phrases.room)
    back = [keys.named("table.button.undo", "unenter")]
    if roles := roles_to_enter(room):
        so_far = [phrases.seated(player) + " · " + phrases.role(role) for player, role in entered.items()]
        deck = [t("table.hand.deal"), phrases.lineup(room.views.setup.counts, ())]
        html = phrases.lines(*so_far or deck, "", t("table.hand.who", role=phrases.role(roles[0])))
        return html, [
            *keys.players((each for each in phrases.plain_names if each not in entered), "enter"),
            back,
        ]
    plain = phrases.public.scenario.roles[0].id
    cast = (
        phrases.seated(each) + " · " + phrases.role(entered.get(each, plain)) for each in phrases.plain_names
    )
    begin = keys.named("table.button.hand_begin", "hand_begin", style="primary")
    return phrases.lines(t("table.hand.check"), "", *cast), [[begin], back]
