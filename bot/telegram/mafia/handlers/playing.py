"""What a player may ask to see."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.runner import DeniedError
from bot.mafia import Count, Timeout, Unvote
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.views.board import roster
from bot.telegram.mafia.views.cards import brief_card, finding_sentence, role_card
from bot.telegram.mafia.views.lobby import lobby_roster
from bot.telegram.mafia.views.phrases import Phrases


def secret(handler: Handler) -> Handler:
    """Typed in a group, the command does not count and gets the same answer whoever sent it."""

    async def checked(games: Games, caller: Caller) -> None:
        if not caller.private:
            await games.look(caller)  # with no game, that is the answer
            raise DeniedError(caller.t("mafia.only_in_private"))
        await handler(games, caller)

    return checked


async def my_role(games: Games, caller: Caller) -> None:
    phrases = await as_player(games, caller)
    view = phrases.room.views.seat(caller.user.id)
    if caller.private:
        findings = (finding_sentence(phrases, finding) for finding in view.findings[-10:])
        caller.show(phrases.lines(role_card(phrases, view.card), *findings))
    else:
        caller.tell(brief_card(phrases, view.card), alert=True)


async def list_players(games: Games, caller: Caller) -> None:
    phrases = await games.look(caller)
    players = lobby_roster(phrases) if phrases.room.in_lobby else roster(phrases)
    caller.tell(phrases.lines(_head_count(phrases), *players))


async def count_players(games: Games, caller: Caller) -> None:
    caller.tell(_head_count(await games.look(caller)))


async def show_tally(games: Games, caller: Caller) -> None:
    phrases = await games.look(caller)
    public, t = phrases.public, caller.t
    if phrases.room.in_lobby:
        raise DeniedError(t("mafia.refused.not_started"))
    counts: tuple[Count, ...] | None = public.tally
    if public.phase.is_night:
        counts = phrases.room.views.seat(caller.user.id).team_tally if caller.private else None
    if counts is None:
        raise DeniedError(t("mafia.tally.night"))
    tally = [t("mafia.tally.title"), *phrases.tally(counts)] if counts else [t("mafia.tally.empty")]
    # Newcomers take `/vote NAME` for a vote.
    caller.tell(phrases.lines(*tally, t("mafia.tally.how_to_vote") if caller.argument else None))


async def unvote(games: Games, caller: Caller) -> None:
    def withdraw(change: RoomChange) -> Markup:
        change.play(Unvote(caller.user.id))
        return caller.t("lobby.unvoted")  # true whether or not they had voted, which may be a secret

    await games.change(caller, withdraw)


async def timeout(games: Games, caller: Caller) -> None:
    await games.play(caller, Timeout())


async def as_player(games: Games, caller: Caller) -> Phrases:
    phrases = await games.look(caller)
    player = phrases.public.find(caller.user.id)
    if player is None or player.gone:
        raise DeniedError(caller.t("mafia.refused.not_playing"))
    if phrases.room.in_lobby:
        raise DeniedError(caller.t("mafia.refused.not_started"))
    return phrases


def _head_count(phrases: Phrases) -> Markup:
    public = phrases.public
    players = phrases.t("mafia.players", n=len(public.seats))
    return (
        players
        if phrases.room.in_lobby
        else players + " · " + phrases.t("mafia.alive", count=len(public.living))
    )
