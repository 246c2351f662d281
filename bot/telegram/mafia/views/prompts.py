"""What one player is asked in private, built from that seat's view alone.

A private prompt does not show a choice made in one tap, which would cost an edit each time. The press's
answer confirms the choice, and the prompt records it when it closes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia import SLEEP_ID, Choice, Chose, Count, Event, Found, Offer, Option, SeatView, When
from bot.telegram.mafia.buttons import Buttons, Lasts
from bot.telegram.mafia.views.board import is_opening_night
from bot.telegram.mafia.views.cards import finding_sentence, role_card
from bot.telegram.mafia.views.chances import own_chance
from bot.telegram.mafia.views.phrases import Phrases, is_tied
from bot.telegram.mafia.views.picker import draft_among, draft_line, picker
from bot.telegram.mafia.views.seat_buttons import back_button
from bot.telegram.mafia.views.speeches import speakers_offers


@dataclass(frozen=True)
class Prompt:
    name: str
    html: Markup
    keyboard: Keyboard
    record: Markup | None
    """What it says once it has closed. With nothing to say, it is deleted."""
    has_card: bool = False
    is_essential: bool = False
    """Its record tells what no other message does."""


@dataclass(frozen=True)
class _Asking:
    phrases: Phrases
    view: SeatView
    private_chat: str | None
    latest: Sequence[Event]


def prompts(
    phrases: Phrases, player: int, *, private_chat: str | None = None, latest: Sequence[Event] = ()
) -> list[Prompt]:
    """One for each thing to decide: a mafioso with an ability has two, each within a keyboard's limits.

    With a link to the `private_chat` they are worded for the group, where whatever is written is public.
    Their records also tell of the `latest` events, which this state of the game has not seen.
    """
    view = phrases.room.views.seat(player)
    asking = _Asking(phrases, view, private_chat, latest)
    groups: dict[str, list[Offer]] = {}
    for offer in view.offers:
        if offer.ability.when is not When.BALLOT:
            groups.setdefault(offer.ability.group, []).append(offer)
    if not view.alive:
        return [_for_the_dead(asking, offers) for offers in groups.values()]
    if phrases.public[player].stand_in:
        return [_stand_in(phrases, player)]
    asked = []
    if phrases.public.phase.is_night:
        # This one holds the button for sleeping.
        sleep = groups.pop(SLEEP_ID, [])
        first = groups.pop(next(iter(groups), ""), [])
        # In a group, *Act* opens one for every role alike.
        if private_chat or first or _talk(phrases, view, first) or _is_awaited(phrases, view):
            asked.append(_night_prompt(asking, first, sleep))
    for offers in groups.values():
        asked.append(_prompt(asking, offers[0].ability.id, offers, _questions(phrases, view, offers)))
    if requests := speakers_offers(phrases.public, view):
        asked.insert(0, _for_the_speaker(phrases, player, requests))
    if asked and is_opening_night(phrases.public) and not private_chat:
        asked[0] = _under_card(asking, asked[0])
    return asked


def _is_awaited(phrases: Phrases, view: SeatView) -> bool:
    """Of someone who is offered nothing but sleep."""
    return not (view.chosen or phrases.public.rules[Option.FAST_NIGHT])


def _under_card(asking: _Asking, prompt: Prompt) -> Prompt:
    lines, card = asking.phrases.lines, role_card(asking.phrases, asking.view.card)
    record = lines(card, "", prompt.record) if prompt.record else card
    return replace(prompt, html=lines(card, "", prompt.html), record=record, has_card=True, is_essential=True)


def _night_prompt(asking: _Asking, asked: list[Offer], sleep: list[Offer]) -> Prompt:
    phrases, view, private_chat = asking.phrases, asking.view, asking.private_chat
    t, talk = phrases.t, _talk(phrases, view, asked)
    said = [*_found_tonight(asking, asked), *_questions(phrases, view, asked)]
    if talk == "family_chat" and not asked:
        said.append(t("mafia.prompt.meeting"))
    if talk:
        other = view.cell.other if view.cell else None
        said.append(
            t(f"mafia.prompt.{talk}" + ("_in_group" if private_chat else ""), name=phrases.name(other))
        )
    elif not asked:
        said = [t("mafia.prompt.sleep" if _is_awaited(phrases, view) else "mafia.prompt.waiting")]
    if view.card.chance and (private_chat or not is_opening_night(phrases.public)):
        said.insert(0, own_chance(t, view.card.chance))
    prompt = _prompt(asking, "night", [*asked, *sleep], said)
    if talk and private_chat:
        prompt.keyboard.append([Button(t.plain("mafia.button.open_chat"), url=private_chat)])
    return prompt


def _prompt(asking: _Asking, name: str, offers: list[Offer], said: list[Markup]) -> Prompt:
    phrases, view = asking.phrases, asking.view
    t, phase, heading = phrases.t, phrases.public.phase, phrases.heading()
    tally = view.team_tally if view.team_tally and _is_shared(offers) else ()
    chosen = _chosen(view, offers) if asking.private_chat or _takes_several_taps(offers) else []
    html = phrases.lines(
        heading,
        *said,
        *phrases.tally(tally if asking.private_chat else _news_to(view.player, tally)),
        t("mafia.prompt.family_tied") if is_tied(tally) and not _has_a_leader(offers) else None,
        *(t("mafia.chosen", choice=phrases.choice(choice)) for choice in chosen),
        draft_line(phrases, view.player, offers),
    )
    buttons = Buttons(phrases.public, Lasts.PHASE if phase.is_night else Lasts.DAY, view.player)
    keyboard = picker(phrases, buttons, view.player, offers, chosen)
    record, found = _record(asking, offers), _found(asking, offers) or _found_tonight(asking, offers)
    # What came of a team's vote, dawn tells. Under a card the record is free, since the card stays anyway.
    is_kept = found or (record and (is_opening_night(phrases.public) or not _is_shared(offers)))
    closed = phrases.lines(heading, *record, *found) if is_kept else None
    return Prompt(f"{phase.half}:{name}", html, keyboard, closed, is_essential=bool(found))


def _stand_in(phrases: Phrases, player: int) -> Prompt:
    """The same for every role, so that coming back at night says nothing of theirs."""
    back = back_button(phrases, Buttons(phrases.public, Lasts.GAME, player))
    return Prompt("stand-in", phrases.t("pace.stand_in"), [[back]], phrases.t("pace.stand_in_over"))


def _for_the_speaker(phrases: Phrases, player: int, offers: list[Offer]) -> Prompt:
    keyboard = picker(phrases, Buttons(phrases.public, owner=player), player, offers)
    return Prompt(f"speech {phrases.public.phase.serial}", phrases.t("theatre.speaker.asked"), keyboard, None)


def _for_the_dead(asking: _Asking, offers: list[Offer]) -> Prompt:
    """It stays until it is answered, whatever the phase."""
    phrases, view = asking.phrases, asking.view
    keyboard = picker(phrases, Buttons(phrases.public, Lasts.GAME, view.player), view.player, offers)
    html, record = phrases.lines(*_questions(phrases, view, offers)), _record(asking, offers)
    return Prompt(offers[0].ability.id, html, keyboard, phrases.lines(*record) if record else None)


def _takes_several_taps(offers: list[Offer]) -> bool:
    """Such a prompt is edited anyway, and back at its first question it would look unanswered."""
    return sum(len(offer.options) for offer in offers) > 1


def _chosen(view: SeatView, offers: list[Offer]) -> list[Choice]:
    offered = {offer.ability.id for offer in offers}
    chosen = [choice for choice in view.chosen if choice.ability in offered or not offered]
    return [choice for choice in chosen if choice.ability != SLEEP_ID] or chosen


def _record(asking: _Asking, offers: list[Offer]) -> list[Markup]:
    """The question that was answered, and the answer. The offers of one prompt exclude each other."""
    phrases, view = asking.phrases, asking.view
    latest = [each.choice for each in asking.latest if isinstance(each, Chose) and each.player == view.player]
    for choice in reversed([*view.chosen, *latest]):
        for offer in offers:
            if offer.ability.id == choice.ability != SLEEP_ID:
                return [_question(phrases, offer), phrases.t("mafia.chosen", choice=phrases.choice(choice))]
    return []


def _found(asking: _Asking, offers: list[Offer]) -> list[Markup]:
    """What a choice has found out at once."""
    instant = {offer.ability.id for offer in offers if offer.ability.at_once}
    return [
        finding_sentence(asking.phrases, event.finding)
        for event in asking.latest
        if isinstance(event, Found)
        and event.player == asking.view.player
        and event.finding.ability in instant
    ]


def _found_tonight(asking: _Asking, offers: list[Offer]) -> list[Markup]:
    """The answers on which a further choice of the same night depends."""
    phrases = asking.phrases
    if not (phrases.public.phase.is_night and any(offer.options for offer in offers)):
        return []
    return [
        finding_sentence(phrases, finding)
        for finding in asking.view.findings
        if finding.night == phrases.public.phase.number
        and phrases.public.scenario.ability[finding.ability].immediate
    ]


def _news_to(player: int, tally: Sequence[Count]) -> list[Count]:
    """A team's votes, but for the player's own and those that have since agreed with it."""
    counts = []
    for count in tally:
        voters = count.voters[: count.voters.index(player)] if player in count.voters else count.voters
        if voters:
            counts.append(Count(count.choice, voters, len(voters)))
    return sorted(counts, key=lambda count: count.voters)


def _questions(phrases: Phrases, view: SeatView, offers: list[Offer]) -> list[Markup]:
    draft = draft_among(phrases, view.player, offers)
    return [_question(phrases, offer) for offer in ([draft[0]] if draft else offers)]


def _question(phrases: Phrases, offer: Offer) -> Markup:
    return phrases.t(f"mafia.prompt.{offer.ability.key}")


def _talk(phrases: Phrases, view: SeatView, asked: list[Offer]) -> str | None:
    """Whom the player can write to tonight."""
    if view.cell:
        return view.cell.trait
    public = phrases.public
    if not any(public[mate.player].alive for mate in view.card.mates):
        return None
    role = public.scenario.role[view.card.role]
    if role.circle and role.circle.talks:
        return f"{role.circle.id}_chat"
    if role.faction.talks_until == public.phase.number:
        return "last_chat"
    # A team that has no move to choose, as on the introduction night, can still talk.
    meets = role.faction.abilities if view.team_tally is not None and not role.faction.talks_until else ()
    moves = (*(offer.ability for offer in asked), *meets)
    return next((ability.team_vote.chat for ability in moves if ability.team_vote), None)


def _is_shared(offers: list[Offer]) -> bool:
    return any(offer.ability.team_vote for offer in offers)


def _has_a_leader(offers: list[Offer]) -> bool:
    votes = (offer.ability.team_vote for offer in offers)
    return any(vote and (vote.by_rank or vote.deciding_vote) for vote in votes)
