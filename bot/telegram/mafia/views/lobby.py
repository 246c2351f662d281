"""The lobby's board."""

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.i18n import LANGUAGES
from bot.mafia.lobby import PUBLIC_QUORUM
from bot.mafia.options import Disclosure, Mode
from bot.mafia.refusals import Reason
from bot.mafia.setups import setup
from bot.telegram.mafia.buttons import Buttons, Lasts, free_button
from bot.telegram.mafia.names import HOST
from bot.telegram.mafia.views.words import Words, listed, moment, role_counts


def lobby_title(words: Words) -> Markup:
    scenario = words.t(f"mafia.value.SCENARIO.{words.game.rules.scenario}")
    return words.t(
        f"mafia.lobby.title.{words.game.mode}", scenario=scenario, language=LANGUAGES[words.room.language]
    )


def lobby_text(words: Words, invitation: str | None) -> Markup:
    t, game, room = words.t, words.game, words.room
    may_need_to_delete = game.mode is Mode.GROUP and not (game.rules.dead_talk and game.rules.night_talk)
    return words.lines(
        lobby_title(words),
        t(f"mafia.lobby.welcome.{game.mode}", code=room.code, link=invitation),
        "",
        t("mafia.players", n=len(game.players)),
        *lobby_roster(words),
        "",
        _next_step(words),
        t("mafia.lobby.ask_delete") if may_need_to_delete and not room.may_delete else None,
        commitment(words),
    )


def commitment(words: Words) -> Markup:
    return words.t("mafia.lobby.commitment", hash=words.game.commitment)


def lobby_roster(words: Words) -> list[Markup]:
    game = words.game
    return [words.seated(player.id) + f" {HOST}" * (player.id == game.host) for player in game.players]


def setup_summary(words: Words) -> Markup:
    """The roles that a start would deal, and why it cannot if it cannot."""
    t, planned = words.t, setup(words.game)
    if planned.fault and planned.fault.reason is Reason.TOO_FEW_PLAYERS and planned.preset:
        return words.refusal(planned.fault)
    extras = [t(f"roles.attribute.{attribute}.name") for attribute in planned.attributes]
    return words.lines(
        t("mafia.setup.roles", roles=listed(t, filter(None, [role_counts(t, planned.counts), *extras]))),
        t("mafia.setup.varies") if any(len(slot) > 1 for slot in planned.slots) else None,
        "⚠️ " + words.refusal(planned.fault) if planned.fault else None,
    )


def lobby_keyboard(words: Words, reader: int | None) -> Keyboard:
    game, label = words.game, words.t.plain
    button = Buttons(game)
    leave = button(label("mafia.button.leave"), "leave")
    learn = free_button(label("mafia.button.rules"), "rules", game.rules.scenario)
    if game.mode is Mode.PUBLIC:
        offer = [[button(label("mafia.button.accept_computers"), "fill", style="primary")]]
        mute = Buttons(game, Lasts.GAME)(label("mafia.button.mute"), "mute")
        return [*(offer if game.computers_offered else []), [learn, mute, leave]]
    computers = [button(label("mafia.button.add_computer"), "bots", "+")]
    if any(player.computer for player in game.players):
        computers.append(button(label("mafia.button.remove_computer"), "bots", "-"))
    start = [button(label("mafia.button.start"), "start", style="primary")]
    editors = [
        button(label("mafia.button.options"), "menu", "options"),
        button(label("mafia.button.roles"), "menu", "roles"),
    ]
    if reader is None:
        join = button(label("mafia.button.join"), "join", style="success")
        return [[join, leave], start, computers, [*editors, learn]]
    return [start, *([computers, editors] if reader == game.host else []), [learn, leave]]


def _next_step(words: Words) -> Markup:
    t, game = words.t, words.game
    if game.phase.deadline:
        return t("mafia.lobby.countdown", time=moment(game.phase.deadline))
    if game.mode is Mode.PUBLIC:
        return t("mafia.lobby.waiting", count=PUBLIC_QUORUM)
    fault = setup(game).fault
    if game.rules.setup is Disclosure.OPEN:
        return words.lines(setup_summary(words), None if fault else t("mafia.lobby.ready"))
    if fault is None:
        return t("mafia.lobby.ready")
    # Any other fault would say something of the roles.
    return words.refusal(fault) if fault.reason is Reason.TOO_FEW_PLAYERS else t("mafia.lobby.unplayable")
