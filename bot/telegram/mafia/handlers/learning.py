"""`/mafia rules` and `/mafia roles`."""

from aiogram.methods import EditMessageText

from bot.i18n import LANGUAGES, Translator, translator, without_tags
from bot.mafia import (
    SCENARIOS,
    Mode,
    Option,
    Role,
    Rules,
    Scenario,
    all_roles,
    briefing,
    rules_for,
    scenario_of,
)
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
    (t, rules), named = await _at_hand(games, caller), caller.argument.lower()
    if named in SCENARIOS and named != rules.scenario:
        rules = rules_for(rules.mode, {Option.SCENARIO: named})
    caller.show(rules_text(t, rules), [[free_button(t.plain("mafia.button.role_guide"), "roles")]])


async def explain_roles(games: Games, caller: Caller) -> None:
    t, rules = await _at_hand(games, caller)
    key, message = _find_role(caller.argument, t.language, rules), caller.source.message
    if key is None:
        caller.show(t("mafia.roles.unknown" if caller.argument else "mafia.roles.pick"), role_buttons(t))
        return
    scenario, role = _roles_known(rules)[key]
    if scenario.id != rules.scenario:
        rules = rules_for(rules.mode, rules.options | {Option.SCENARIO: scenario.id})
    html = role_explanation(t, role, rules.mode, briefing(rules, role, scenario.roles))
    if not caller.pressed or message is None:
        caller.show(html)
    elif message.text != without_tags(html):
        keyboard = reply_markup(role_buttons(t))
        edit = EditMessageText(
            chat_id=caller.chat_id, message_id=message.message_id, text=str(html), reply_markup=keyboard
        )
        caller.post(edit)


async def about_role(games: Games, caller: Caller) -> None:
    public = (await games.look(caller)).public
    if role := public.scenario.role.get(caller.argument):
        caller.tell(role_ability(caller.t, role, public.mode), alert=True)


async def _at_hand(games: Games, caller: Caller) -> tuple[Translator, Rules]:
    """The language of the caller's chat, and the game there or else a classic one in a group."""
    room = await games.find(caller)
    if room is None:
        saved = await games.services.languages.saved(caller.chat_id)
        return translator(saved) if saved else caller.t, rules_for(Mode.GROUP, {})
    return (
        translator(room.language) if caller.chat_id == room.chat_id else caller.t,
        room.public.rules,
    )


def _roles_known(rules: Rules) -> dict[str, tuple[Scenario, Role]]:
    """Where scenarios share a role, it is that of the one at hand."""
    at_hand = scenario_of(rules)
    return all_roles() | {role.key: (at_hand, role) for role in at_hand.roles}


def _find_role(typed: str, language: str, rules: Rules) -> str | None:
    """By its name or the unique start of it, in the caller's language before any other."""
    if typed in _roles_known(rules):
        return typed
    wanted = folded(typed)
    for t in map(translator, [language, *LANGUAGES]) if wanted else ():
        names = {folded(t.plain(f"roles.{role}.name")): role for role in _roles_known(rules)}
        started = [role for name, role in names.items() if name.startswith(wanted)]
        if wanted in names or len(started) == 1:
            return names.get(wanted, started[0])
    return None
