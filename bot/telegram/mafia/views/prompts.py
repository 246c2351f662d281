"""What one player is asked in private, built from that seat's view alone."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia.knowledge import SeatView
from bot.mafia.offers import PUBLIC_VERBS, open_verbs
from bot.mafia.roles import PREDICTIONS, Verb
from bot.mafia.state import Choice, PhaseKind
from bot.mafia.views import seat_view
from bot.telegram.mafia.buttons import Buttons, Lasts
from bot.telegram.mafia.views.board import choice_rows
from bot.telegram.mafia.views.words import Words, is_tied


@dataclass(frozen=True)
class Prompt:
    name: str
    html: Markup
    keyboard: Keyboard
    closing_text: Markup


def prompts(words: Words, player: int, *, private_chat: str | None = None) -> list[Prompt]:
    """One for each thing to decide: a mafioso with an ability has two, each within a keyboard's limits.

    With a link to the `private_chat` they are worded for the group, where whatever is written is public.
    """
    game = words.game
    if game.phase.is_day and PUBLIC_VERBS.issuperset(open_verbs(game, game[player])):
        return []
    view = seat_view(game, player)
    if not view.alive:
        return _prediction(words, view)
    verbs: list[Verb] = [verb for verb in view.offers if verb not in PUBLIC_VERBS and verb is not Verb.SLEEP]
    if game.phase.kind is not PhaseKind.NIGHT:
        return [_prompt(words, view, verb, [verb], Lasts.DAY, private_chat) for verb in verbs]
    first, *others = verbs or [Verb.SLEEP]
    return [
        _prompt(words, view, "night", [*dict.fromkeys([first, Verb.SLEEP])], Lasts.PHASE, private_chat),
        *(_prompt(words, view, verb, [verb], Lasts.PHASE, private_chat) for verb in others),
    ]


def _prompt(
    words: Words, view: SeatView, name: str, verbs: list[Verb], lasts: Lasts, private_chat: str | None
) -> Prompt:
    t, phase = words.t, words.game.phase
    offered = [Choice(verb, target) for verb in verbs for target in view.offers.get(verb, ())]
    chosen = [choice for choice in view.chosen if choice.verb in verbs or not offered]
    heading = words.heading(phase)
    talk = _talk(words, view, verbs[0])
    html = words.lines(
        heading,
        _question(words, view, verbs[0], talk and f"{talk}_in_group" if private_chat else talk),
        *(words.tally(view.family_tally) if Verb.KILL in verbs else ()),
        t("mafia.prompt.family_tied") if Verb.KILL in verbs and is_tied(view.family_tally) else None,
        *(t("mafia.chosen", choice=words.choice(choice)) for choice in chosen),
    )
    keyboard = choice_rows(words, Buttons(words.game, lasts, view.player), offered, chosen)
    if talk and private_chat:
        keyboard.append([Button(t.plain("mafia.button.open_chat"), url=private_chat)])
    return Prompt(f"{phase.half}:{name}", html, keyboard, words.lines(heading, t("mafia.prompt.closed")))


def _talk(words: Words, view: SeatView, verb: Verb) -> str | None:
    """The message that says whom the player can write to tonight."""
    if view.jailed:
        return "mafia.prompt.jailed"
    if verb is Verb.SLEEP and view.prisoner is not None:
        return "mafia.prompt.holding"
    if verb is Verb.KILL and any(words.game[mate.player].alive for mate in view.card.mates):
        return "mafia.prompt.family_chat"
    return None


def _question(words: Words, view: SeatView, verb: Verb, talk: str | None) -> Markup:
    t = words.t
    if talk and (view.jailed or verb is Verb.SLEEP):
        return t(talk, name=words.name(view.prisoner))
    if verb is Verb.SLEEP and view.chosen:
        return t("mafia.prompt.waiting")
    question = t(f"mafia.prompt.{verb}")
    return question + " " + t(talk) if talk else question


def _prediction(words: Words, view: SeatView) -> list[Prompt]:
    offered = [Choice(verb) for verb in view.offers if verb in PREDICTIONS]
    if not offered:
        return []
    keyboard = choice_rows(words, Buttons(words.game, Lasts.GAME, view.player), offered)
    return [Prompt("predict", words.t("mafia.prompt.predict"), keyboard, words.t("mafia.prompt.predicted"))]
