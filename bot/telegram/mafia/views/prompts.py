"""What one player is asked in private, built from that seat's view alone."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia import SLEEP_ID, Offer, Option, SeatView, When
from bot.telegram.mafia.buttons import Buttons, Lasts
from bot.telegram.mafia.views.phrases import Phrases, is_tied
from bot.telegram.mafia.views.picker import draft_among, draft_line, picker


@dataclass(frozen=True)
class Prompt:
    name: str
    html: Markup
    keyboard: Keyboard
    closing_text: Markup


def prompts(phrases: Phrases, player: int, *, private_chat: str | None = None) -> list[Prompt]:
    """One for each thing to decide: a mafioso with an ability has two, each within a keyboard's limits.

    With a link to the `private_chat` they are worded for the group, where whatever is written is public.
    """
    view = phrases.room.views.seat(player)
    groups: dict[str, list[Offer]] = {}
    for offer in view.offers:
        if offer.ability.when is not When.BALLOT:
            groups.setdefault(offer.ability.group, []).append(offer)
    if not view.alive:
        return [_for_the_dead(phrases, view, offers) for offers in groups.values()]
    asked = []
    if phrases.public.phase.is_night:
        # This one holds the button for sleeping.
        sleep = groups.pop(SLEEP_ID, [])
        first = groups.pop(next(iter(groups), ""), [])
        # In a group, *Act* opens one for every role alike.
        if private_chat or first or not _sleeps_through(phrases, view):
            asked.append(_night_prompt(phrases, view, first, sleep, private_chat))
    for offers in groups.values():
        asked.append(_prompt(phrases, view, offers[0].ability.id, offers, _questions(phrases, view, offers)))
    return asked


def _sleeps_through(phrases: Phrases, view: SeatView) -> bool:
    """Of someone who is offered nothing: a fast night asks them only if they have acted, or can talk."""
    has_acted = any(choice.ability != SLEEP_ID for choice in view.chosen)
    return bool(phrases.public.rules[Option.FAST_NIGHT]) and not (has_acted or view.cell)


def _night_prompt(
    phrases: Phrases, view: SeatView, asked: list[Offer], sleep: list[Offer], private_chat: str | None
) -> Prompt:
    t, talk = phrases.t, _talk(phrases, view, asked)
    said = _questions(phrases, view, asked)
    if talk:
        other = view.cell.other if view.cell else None
        said.append(
            t(f"mafia.prompt.{talk}" + ("_in_group" if private_chat else ""), name=phrases.name(other))
        )
    elif not asked:
        is_awaited = not (view.chosen or phrases.public.rules[Option.FAST_NIGHT])
        said = [t("mafia.prompt.sleep" if is_awaited else "mafia.prompt.waiting")]
    prompt = _prompt(phrases, view, "night", [*asked, *sleep], said)
    if talk and private_chat:
        prompt.keyboard.append([Button(t.plain("mafia.button.open_chat"), url=private_chat)])
    return prompt


def _prompt(phrases: Phrases, view: SeatView, name: str, offers: list[Offer], said: list[Markup]) -> Prompt:
    t, phase, heading = phrases.t, phrases.public.phase, phrases.heading()
    offered = {offer.ability.id for offer in offers}
    chosen = [choice for choice in view.chosen if choice.ability in offered or not offered]
    if chosen[1:]:
        chosen = [choice for choice in chosen if choice.ability != SLEEP_ID]
    votes = view.team_tally if view.team_tally and _is_shared(offers) else ()
    html = phrases.lines(
        heading,
        *said,
        *phrases.tally(votes),
        t("mafia.prompt.family_tied") if is_tied(votes) else None,
        *(t("mafia.chosen", choice=phrases.choice(choice)) for choice in chosen),
        draft_line(phrases, view.player, offers),
    )
    buttons = Buttons(phrases.public, Lasts.PHASE if phase.is_night else Lasts.DAY, view.player)
    keyboard = picker(phrases, buttons, view.player, offers, chosen)
    return Prompt(f"{phase.half}:{name}", html, keyboard, phrases.lines(heading, t("mafia.prompt.closed")))


def _for_the_dead(phrases: Phrases, view: SeatView, offers: list[Offer]) -> Prompt:
    """It stays until it is answered, whatever the phase."""
    name = offers[0].ability.id
    keyboard = picker(phrases, Buttons(phrases.public, Lasts.GAME, view.player), view.player, offers)
    html = phrases.lines(*_questions(phrases, view, offers))
    return Prompt(name, html, keyboard, phrases.t(f"mafia.prompt.{name}_closed"))


def _questions(phrases: Phrases, view: SeatView, offers: list[Offer]) -> list[Markup]:
    draft = draft_among(phrases, view.player, offers)
    return [phrases.t(f"mafia.prompt.{offer.ability.id}") for offer in ([draft[0]] if draft else offers)]


def _talk(phrases: Phrases, view: SeatView, asked: list[Offer]) -> str | None:
    """Whom the player can write to tonight."""
    if view.cell:
        return view.cell.trait
    has_company = any(phrases.public[mate.player].alive for mate in view.card.mates)
    return "family_chat" if has_company and _is_shared(asked) else None


def _is_shared(offers: list[Offer]) -> bool:
    return any(offer.ability.team_vote for offer in offers)
