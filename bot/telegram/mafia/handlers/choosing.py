"""A player's choices, by button or by typed command."""

from aiogram.methods import SendMessage
from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.room import Room
from bot.hosting.runner import DeniedError
from bot.mafia import SLEEP_ID, Act, Choice, Found, Option, PublicView, Reason, Refused, Touch, When
from bot.telegram.delivery.methods import reply_to
from bot.telegram.mafia.buttons import PICK, Pick, read_pick, write_pick
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.confirming import Question, require_confirmation
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers.leaving import take_seat_back
from bot.telegram.mafia.handlers.playing import as_player
from bot.telegram.mafia.targets import means_nobody
from bot.telegram.mafia.views.cards import finding_sentence
from bot.telegram.mafia.views.phrases import Phrases, listed
from bot.telegram.mafia.views.prompts import prompts
from bot.telegram.updates.incoming import Press


def typed_choice(command: str) -> Handler:
    """For a command that stands for whichever ability of the player's declares it."""

    async def choose(games: Games, caller: Caller) -> None:
        await games.change(
            caller, lambda change: _act(change, caller, _read_typed(change.room, caller, command))
        )

    return choose


async def pick(games: Games, caller: Caller) -> None:
    def take(change: RoomChange) -> Markup | None:
        room, picked = change.room, read_pick(change.room.public, caller.argument)
        if picked and picked.whole:
            return _act(change, caller, picked.choice)
        if picked is None:
            return caller.t("mafia.stale_button")
        if not any(each.begins_with(picked.choice) for each in room.views.seat(caller.user.id).offers):
            if any(each.begins_with(picked.choice) for each in room.public.ballots):
                change.play(Act(caller.user.id, picked.choice))  # the rules say why it is not theirs to make
            return caller.t("mafia.stale_button")
        room.set_draft(caller.user.id, picked.choice)
        change.play(Touch())
        return None

    await games.change(caller, take)


async def unpick(games: Games, caller: Caller) -> None:
    await games.change(caller, lambda change: change.room.set_draft(caller.user.id, None))


async def act_in_group(games: Games, caller: Caller) -> None:
    """Shows the presser's own prompts where they are, to them alone."""
    phrases, press = await as_player(games, caller), caller.source
    shown, private_chat = {}, games.services.deep_link("game")
    asked = prompts(phrases, caller.user.id, private_chat=private_chat)
    if not asked:
        is_alive = phrases.public[caller.user.id].alive
        raise DeniedError(caller.t("pace.nothing_to_do" if is_alive else "mafia.refused.dead"))
    assert isinstance(press, Press)
    # It is the same for every role, and the prompt is edited in like any other screen.
    blank = SendMessage(
        chat_id=caller.chat_id,
        message_thread_id=caller.topic,
        reply_parameters=reply_to(phrases.room.comments_on),
        text="🌙" if phrases.public.phase.is_night else "☀️",
    )
    for prompt in asked:
        message_id = await games.services.replies.ephemeral.send(blank, caller.user.id, press.query.id)
        if message_id is None:
            press.answer(url=private_chat)
            break
        shown[prompt.name] = message_id

    def keep_up_to_date(change: RoomChange) -> None:
        change.room.people[caller.user.id].prompts_in_group = shown

    if shown:
        await games.change(caller, keep_up_to_date)


def _read_typed(room: Room, caller: Caller, command: str) -> Choice:
    seat, scenario = room.views.seat(caller.user.id), room.public.scenario
    offered = [offer.ability for offer in seat.offers]
    # With none on offer, the rules say best why not; the role's own ability gets the aptest reason.
    likeliest = [*offered, *reversed(scenario.abilities_of[seat.card.role]), *scenario.ability.values()]
    ability = next((each for each in likeliest if each.command == command), None)
    if ability is None:
        raise Refused(Reason.NOT_IN_SCENARIO)
    if not ability.targets or ability not in offered or means_nobody(caller.argument):
        return Choice(ability.id)
    return Choice(ability.id, (caller.target(Phrases(room, caller.t)),))


def _standing(room: Room, player: int) -> list[Choice]:
    """The choices that name someone and can still be changed."""
    seat = room.views.seat(player)
    offered = {offer.ability.id for offer in seat.offers}
    return [choice for choice in seat.chosen if choice.targets and choice.ability in offered]


def _refuse_if_overheard(public: PublicView, caller: Caller) -> None:
    is_secret = public.sealed or (public.rules[Option.SECRET_VOTE] and public.floor is None)
    if is_secret and not (caller.pressed or caller.private):
        raise DeniedError(caller.t("pace.vote_in_secret"))


def _confirm_if_final(phrases: Phrases, caller: Caller, choice: Choice) -> None:
    """What takes effect at once by day, everyone sees."""
    public, t = phrases.public, caller.t
    ability = public.scenario.ability[choice.ability]
    if ability.when is When.DAY and ability.at_once:
        html = t("pace.confirm.choice", choice=phrases.choice(choice))
        argument = write_pick(public, Pick(choice, whole=True))
        require_confirmation(caller, public, Question(html, t.plain("pace.yes.choice"), PICK, argument))


def _act(change: RoomChange, caller: Caller, choice: Choice) -> Markup | None:
    player = caller.user.id
    standing = _standing(change.room, player) if choice.ability == SLEEP_ID else []
    take_seat_back(change, player)
    before = Phrases(change.room, caller.t)
    repeats = bool(before.public.find(player) and before.public.ballots) and choice in _standing(
        change.room, player
    )
    events = change.play(Act(player, choice))
    _refuse_if_overheard(before.public, caller)
    _confirm_if_final(before, caller, choice)
    change.room.set_draft(player, None)
    phrases = Phrases(change.room, caller.t)
    for event in events if phrases.public.scenario.ability[choice.ability].at_once else ():
        if isinstance(event, Found) and event.player == player:
            return finding_sentence(phrases, event.finding)
    if repeats and phrases.public.scenario.ability[choice.ability].several:
        return caller.t("mafia.taken_back", choice=phrases.choice(choice))
    if standing:
        return caller.t("mafia.choice_stands", choice=listed(caller.t, map(phrases.choice, standing)))
    return caller.t("mafia.chosen", choice=phrases.choice(choice))
