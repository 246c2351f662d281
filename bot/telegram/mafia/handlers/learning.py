"""`/mafia rules` and `/mafia roles`."""

from aiogram.methods import EditMessageText

from bot.i18n import LANGUAGES, Translator, translator, without_tags
from bot.mafia.options import Mode, Option, Rules, Scenario, rules_for
from bot.mafia.roles import Role
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.views.cards import role_ability, role_explanation
from bot.telegram.mafia.views.guide import role_buttons, rules_text


async def explain_usage(_games: Games, caller: Caller) -> None:
    caller.tell(caller.t("mafia.usage.mafia"))


async def explain_rules(games: Games, caller: Caller) -> None:
    """Those of the game at hand, unless another scenario is named."""
    (t, mode, rules), named = await _at_hand(games, caller), caller.argument.lower()
    if named in tuple(Scenario) and named != rules.scenario:
        rules = rules_for(mode, {Option.SCENARIO: named})
    caller.show(rules_text(t, mode, rules), [[free_button(t.plain("mafia.button.role_guide"), "roles")]])


async def explain_roles(games: Games, caller: Caller) -> None:
    t, mode, rules = await _at_hand(games, caller)
    role, message = _find_role(caller.argument, t.language), caller.source.message
    if role is None:
        caller.show(t("mafia.roles.unknown" if caller.argument else "mafia.roles.pick"), role_buttons(t))
        return
    html = role_explanation(t, role, mode, rules)
    if not caller.pressed or message is None:
        caller.show(html)
    elif message.text != without_tags(html):
        keyboard = reply_markup(role_buttons(t))
        edit = EditMessageText(
            chat_id=caller.chat_id, message_id=message.message_id, text=str(html), reply_markup=keyboard
        )
        caller.post(edit)


async def about_role(games: Games, caller: Caller) -> None:
    if caller.argument in tuple(Role):
        mode = (await games.look(caller)).game.mode
        caller.tell(role_ability(caller.t, Role(caller.argument), mode), alert=True)


async def _at_hand(games: Games, caller: Caller) -> tuple[Translator, Mode, Rules]:
    """The language of the caller's chat, and the game there or else a classic one in a group."""
    room = await games.find(caller)
    if room is None:
        saved = await games.services.languages.saved(caller.chat_id)
        return translator(saved) if saved else caller.t, Mode.GROUP, rules_for(Mode.GROUP, {})
    return (
        translator(room.language) if caller.chat_id == room.chat_id else caller.t,
        room.game.mode,
        room.game.rules,
    )


def _find_role(typed: str, language: str) -> Role | None:
    """By its name or the unique start of it, in the caller's language before any other."""
    if typed in tuple(Role):
        return Role(typed)
    wanted = folded(typed)
    for t in map(translator, [language, *LANGUAGES]) if wanted else ():
        names = {folded(t.plain(f"roles.{role}.name")): role for role in Role}
        started = [role for name, role in names.items() if name.startswith(wanted)]
        if wanted in names or len(started) == 1:
            return names.get(wanted, started[0])
    return None
