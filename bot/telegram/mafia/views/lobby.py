"""The lobby's board."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.i18n import LANGUAGES
from bot.mafia import PUBLIC_QUORUM, Disclosure, Mode, Option, Reason
from bot.telegram.mafia.buttons import Buttons, Lasts, free_button
from bot.telegram.mafia.names import HOST
from bot.telegram.mafia.views.phrases import Phrases, moment


def lobby_title(phrases: Phrases) -> Markup:
    scenario = phrases.t(f"mafia.value.SCENARIO.{phrases.public.rules.scenario}")
    return phrases.t(
        f"mafia.lobby.title.{phrases.public.mode}",
        scenario=scenario,
        language=LANGUAGES[phrases.room.language],
    )


def lobby_text(phrases: Phrases, invitation: str | None) -> Markup:
    t, public, room = phrases.t, phrases.public, phrases.room
    may_need_to_delete = public.mode is Mode.GROUP and not (
        public.rules[Option.DEAD_TALK] and public.rules[Option.NIGHT_TALK]
    )
    return phrases.lines(
        lobby_title(phrases),
        t(f"mafia.lobby.welcome.{public.mode}", code=room.code, link=invitation),
        "",
        t("mafia.players", n=len(public.seats)),
        *lobby_roster(phrases),
        "",
        _next_step(phrases),
        t("mafia.lobby.ask_delete") if may_need_to_delete and not room.may_delete else None,
        commitment(phrases),
    )


def commitment(phrases: Phrases) -> Markup:
    return phrases.t("mafia.lobby.commitment", hash=phrases.public.commitment)


def lobby_roster(phrases: Phrases) -> list[Markup]:
    public = phrases.public
    return [phrases.seated(player.id) + f" {HOST}" * (player.id == public.host) for player in public.seats]


def setup_summary(phrases: Phrases) -> Markup:
    """The roles that a start would deal, and why it cannot if it cannot."""
    t, planned = phrases.t, phrases.room.views.setup
    if planned.fault and planned.fault.reason == Reason.TOO_FEW_PLAYERS and planned.preset:
        return phrases.refusal(planned.fault)
    return phrases.lines(
        phrases.lineup(planned.counts, planned.attributes),
        t("mafia.setup.varies") if any(len(roles) > 1 for roles in planned.seatings) else None,
        "⚠️ " + phrases.refusal(planned.fault) if planned.fault else None,
    )


def lobby_keyboard(phrases: Phrases, reader: int | None) -> Keyboard:
    public, label = phrases.public, phrases.t.plain
    button = Buttons(public)
    leave = button(label("mafia.button.leave"), "leave")
    learn = free_button(label("mafia.button.rules"), "rules", public.rules.scenario)
    if public.mode is Mode.PUBLIC:
        offer = [[button(label("mafia.button.accept_computers"), "fill", style="primary")]]
        mute = Buttons(public, Lasts.GAME)(label("mafia.button.mute"), "mute")
        return [*(offer if public.computers_offered else []), [learn, mute, leave]]
    computers = [button(label("mafia.button.add_computer"), "bots", "+")]
    if any(player.computer for player in public.seats):
        computers.append(button(label("mafia.button.remove_computer"), "bots", "-"))
    start = [button(label("mafia.button.start"), "start", style="primary")]
    editors = [
        button(label("mafia.button.options"), "menu", "options"),
        button(label("mafia.button.roles"), "menu", "roles"),
    ]
    if reader is None:
        join = button(label("mafia.button.join"), "join", style="success")
        return [[join, leave], start, computers, [*editors, learn]]
    return [start, *([computers, editors] if reader == public.host else []), [learn, leave]]


def _next_step(phrases: Phrases) -> Markup:
    t, public = phrases.t, phrases.public
    if public.phase.deadline:
        return t("mafia.lobby.countdown", time=moment(public.phase.deadline))
    if public.mode is Mode.PUBLIC:
        return t("mafia.lobby.waiting", count=PUBLIC_QUORUM)
    fault = phrases.room.views.setup.fault
    if public.rules[Option.SETUP] == Disclosure.OPEN:
        return phrases.lines(setup_summary(phrases), None if fault else t("mafia.lobby.ready"))
    if fault is None:
        return t("mafia.lobby.ready")
    # Any other fault would say something of the roles.
    return phrases.refusal(fault) if fault.reason == Reason.TOO_FEW_PLAYERS else t("mafia.lobby.unplayable")
