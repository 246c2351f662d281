"""A speech in a group. Its board is not edited, so those who ask for the floor are shown to the speaker."""

from collections.abc import Iterable

from bot.hosting.messages import Keyboard
from bot.mafia import Mode, Offer, PublicView, SeatView, When
from bot.telegram.mafia.buttons import Buttons
from bot.telegram.mafia.views.phrases import Phrases


def is_group_speech(public: PublicView) -> bool:
    has_speaker = public.mode is Mode.GROUP and public.floor is not None
    return has_speaker and public.scenario.phase[public.phase.kind].before_vote


def speakers_offers(public: PublicView, view: SeatView) -> list[Offer]:
    """What the speaker can choose now that others have asked."""
    if not (is_group_speech(public) and public.floor == view.player and public.tally):
        return []
    return [offer for offer in _aimed(view.offers) if offer.options[0]]


def speakers_button(phrases: Phrases) -> Keyboard:
    """Opens the speaker's prompt in the group, for a choice that has nobody to list yet."""
    public = phrases.public
    if is_group_speech(public) and any(not offer.options[0] for offer in _aimed(public.ballots)):
        return [[Buttons(public)(phrases.t.plain("theatre.speaker.button"), "act")]]
    return []


def _aimed(offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.ability.when is When.BALLOT and offer.options]
