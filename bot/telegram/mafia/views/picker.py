"""The buttons with which any ability is chosen, in a group, in private or at a table.

A choice may take several taps: one of the abilities that exclude each other, then each target. The taps so
far are the chooser's draft.
"""

from collections.abc import Collection, Iterable, Sequence

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia import Choice, Names, Offer, Purpose, Target
from bot.telegram.mafia.buttons import UNPICK, Buttons, Pick, Style, fitted_rows, name_rows, rows
from bot.telegram.mafia.views.phrases import Phrases

_STYLES: dict[Purpose, Style] = {Purpose.CONVICT: "danger", Purpose.ACQUIT: "success"}


def draft_among(
    phrases: Phrases, chooser: int | None, offers: Iterable[Offer]
) -> tuple[Offer, Choice] | None:
    """The chooser's draft with its offer, if it is for one of these and can still be completed."""
    begun = phrases.room.draft_of(chooser)
    return next(((offer, begun) for offer in offers if begun and offer.begins_with(begun)), None)


def draft_line(phrases: Phrases, chooser: int | None, offers: Iterable[Offer]) -> Markup | None:
    draft = draft_among(phrases, chooser, offers)
    if draft is None or not draft[1].targets:
        return None
    return phrases.t("mafia.picked_so_far", choice=phrases.choice(draft[1]))


def picker(
    phrases: Phrases,
    buttons: Buttons,
    chooser: int | None,
    offers: Sequence[Offer],
    chosen: Collection[Choice] = (),
) -> Keyboard:
    """The targets first, then the buttons that name none."""
    t = phrases.t

    def button(label: str, offer: Offer, targets: tuple[Target, ...] = (), *, whole: bool = True) -> Button:
        pick = Pick(Choice(offer.ability.id, targets), whole)
        if whole and pick.choice in chosen:
            return buttons.pick(f"✓ {label}", pick, "primary")
        return buttons.pick(label, pick, _STYLES.get(offer.ability.purpose))

    def target_buttons(offer: Offer, picked: tuple[Target, ...]) -> Keyboard:
        wanted, is_last = offer.ability.targets[len(picked)], len(picked) + 1 == len(offer.options)
        labels = {
            target: phrases.target(wanted, target).unescape()
            if isinstance(wanted, Names)
            else phrases.plain_names[int(target)]
            for target in offer.next_options(picked)
        }
        return name_rows(
            [button(label, offer, (*picked, target), whole=is_last) for target, label in labels.items()]
        )

    if draft := draft_among(phrases, chooser, offers):
        offer, begun = draft
        others = [buttons(t.plain("mafia.button.start_over"), UNPICK)]
        if offer.may_stop_at(begun.targets):
            others.insert(0, button(t.plain("mafia.button.no_more"), offer, begun.targets))
        return [*target_buttons(offer, begun.targets), others]
    aimed = [offer for offer in offers if offer.options]
    keyboard = (
        target_buttons(aimed[0], ())
        if len(aimed) == 1
        else rows(
            (button(t.plain(f"mafia.choice.{each.ability.key}"), each, whole=False) for each in aimed), 2
        )
    )
    nobody = [
        button(t.plain(f"mafia.button.{each.ability.nobody}"), each) for each in aimed if each.ability.nobody
    ]
    plain = [button(t.plain(f"mafia.choice.{each.ability.key}"), each) for each in offers if not each.options]
    return [*keyboard, *fitted_rows([*nobody[:1], *plain])]
