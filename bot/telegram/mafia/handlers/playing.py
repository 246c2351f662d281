"""A player's choices, by button or by typed command, and what they may ask to see."""

from collections.abc import Sequence

from aiogram.methods import SendMessage
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.runner import DeniedError
from bot.mafia.commands import Act, Timeout, Wish
from bot.mafia.events import Crowd, Found
from bot.mafia.offers import UNTARGETED, open_verbs
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, PhaseKind
from bot.mafia.turn import member
from bot.mafia.views import public_view, recipients, seat_view
from bot.telegram.delivery.methods import reply_to
from bot.telegram.mafia.buttons import read_choice
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.narrator import Readers
from bot.telegram.mafia.targets import means_nobody
from bot.telegram.mafia.views.board import roster
from bot.telegram.mafia.views.cards import brief_card, finding_sentence, role_card
from bot.telegram.mafia.views.lobby import lobby_roster
from bot.telegram.mafia.views.prompts import prompts
from bot.telegram.mafia.views.words import Words
from bot.telegram.updates.incoming import Press
from bot.wording.text import user_text

_MAX_WISH = 300


def secret(handler: Handler) -> Handler:
    """Typed in a group, the command does not count and gets the same answer whoever sent it."""

    async def checked(games: Games, caller: Caller) -> None:
        if not caller.private:
            await games.look(caller)  # with no game, that is the answer
            raise DeniedError(caller.t("mafia.only_in_private"))
        await handler(games, caller)

    return checked


def typed_choice(*verbs: Verb) -> Handler:
    """A command that stands for whichever of `verbs` the player has now."""

    async def choose(games: Games, caller: Caller) -> None:
        await games.change(caller, lambda change: _act(change, caller, _read_typed(change, caller, verbs)))

    return choose


async def pressed_choice(games: Games, caller: Caller) -> None:
    def choose(change: RoomChange) -> Markup | None:
        choice = read_choice(change.room.game, caller.argument)
        return _act(change, caller, choice) if choice else caller.t("mafia.stale_button")

    await games.change(caller, choose)


def _read_typed(change: RoomChange, caller: Caller, verbs: Sequence[Verb]) -> Choice:
    game = change.room.game
    player = member(game, caller.user.id)
    offered = open_verbs(game, player)
    # With none on offer, the rules say best why not; the role's own verb gets the aptest reason.
    verb = min(verbs, key=lambda verb: (verb not in offered, verb is not player.spec.verb))
    if verb in UNTARGETED or verb not in offered or means_nobody(caller.argument):
        return Choice(verb)
    return Choice(verb, caller.target(Words(change.room, caller.t)))


def _act(change: RoomChange, caller: Caller, choice: Choice) -> Markup | None:
    player = caller.user.id
    events = change.play(Act(player, choice))
    words = Words(change.room, caller.t)
    for event in events:
        if isinstance(event, Found) and event.player == player and words.game.rules.instant_check:
            # The private message is the answer, but a press in the group should not have to go and look.
            return finding_sentence(words, event.finding) if caller.pressed else None
    return caller.t("mafia.chosen", choice=words.choice(choice))


async def act_in_group(games: Games, caller: Caller) -> None:
    """Shows the presser's own night prompts where they are, to them alone."""
    words, press = await _as_player(games, caller), caller.source
    if not words.game[caller.user.id].alive:
        raise DeniedError(caller.t("mafia.refused.dead"))
    assert isinstance(press, Press)
    # It is the same for every role, and the prompt is edited in like any other screen.
    blank = SendMessage(
        chat_id=caller.chat_id,
        message_thread_id=caller.topic,
        reply_parameters=reply_to(words.room.comments_on),
        text="🌙",
    )
    shown = {}
    for prompt in prompts(words, caller.user.id):
        message_id = await games.services.replies.ephemeral.send(blank, caller.user.id, press.query.id)
        if message_id is None:
            press.answer(url=games.services.deep_link("game"))
            break
        shown[prompt.name] = message_id

    def keep_up_to_date(change: RoomChange) -> None:
        change.room.people[caller.user.id].prompts_in_group = shown

    if shown:
        await games.change(caller, keep_up_to_date)


async def my_role(games: Games, caller: Caller) -> None:
    words = await _as_player(games, caller)
    view = seat_view(words.game, caller.user.id)
    if caller.private:
        findings = (finding_sentence(words, finding) for finding in view.findings[-10:])
        caller.show(words.lines(role_card(words, view.card), *findings))
    else:
        caller.tell(brief_card(words, view.card), alert=True)


async def list_players(games: Games, caller: Caller) -> None:
    words = await games.look(caller)
    players = lobby_roster(words) if words.room.in_lobby else roster(words, public_view(words.game))
    caller.tell(words.lines(_head_count(words), *players))


async def count_players(games: Games, caller: Caller) -> None:
    caller.tell(_head_count(await games.look(caller)))


async def show_tally(games: Games, caller: Caller) -> None:
    words = await games.look(caller)
    game, t = words.game, caller.t
    if words.room.in_lobby:
        raise DeniedError(t("mafia.refused.not_started"))
    if game.phase.kind is not PhaseKind.NIGHT:
        counts = public_view(game).tally
    elif caller.private and caller.user.id in recipients(game, Crowd.MAFIA):
        counts = seat_view(game, caller.user.id).family_tally
    else:
        raise DeniedError(t("mafia.tally.night"))
    tally = [t("mafia.tally.title"), *words.tally(counts)] if counts else [t("mafia.tally.empty")]
    # Newcomers take `/vote NAME` for a vote.
    caller.tell(words.lines(*tally, t("mafia.tally.how_to_vote") if caller.argument else None))


async def wish(games: Games, caller: Caller) -> None:
    def post(change: RoomChange) -> Markup | None:
        change.play(Wish(caller.user.id))
        if not 0 < len(caller.argument) <= _MAX_WISH:
            raise DeniedError(caller.t("mafia.usage.wish", limit=_MAX_WISH))
        text = user_text(" ".join(caller.argument.split()), _MAX_WISH)
        room, speaker = change.room, caller.user.id
        outgoing = Readers(room).announce(
            lambda words: words.t("mafia.news.wish", name=words.name(speaker), text=text)
        )
        deaf = {listener for listener, person in room.people.items() if speaker in person.mutes}
        change.send(*(message for message in outgoing if message.chat_id not in deaf))
        return caller.signpost(room)

    await games.change(caller, post)


async def timeout(games: Games, caller: Caller) -> None:
    await games.play(caller, Timeout())


async def _as_player(games: Games, caller: Caller) -> Words:
    words = await games.look(caller)
    player = words.game.find(caller.user.id)
    if player is None or player.gone:
        raise DeniedError(caller.t("mafia.refused.not_playing"))
    if words.room.in_lobby:
        raise DeniedError(caller.t("mafia.refused.not_started"))
    return words


def _head_count(words: Words) -> Markup:
    game = words.game
    players = words.t("mafia.players", n=len(game.players))
    return (
        players if words.room.in_lobby else players + " · " + words.t("mafia.alive", count=len(game.living))
    )
