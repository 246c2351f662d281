"""`/mafia rules` and `/mafia roles`."""

from aiogram.methods import EditMessageText

from bot.i18n import LANGUAGES, translator
from bot.mafia.options import Mode, Option, Scenario, rules_for
from bot.mafia.roles import Role
from bot.telegram.delivery.courier import reply_markup
from bot.telegram.mafia.desk import Caller, Desk
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.views.cards import role_explanation
from bot.telegram.mafia.views.guide import role_buttons, rules_text


async def explain_rules(desk: Desk, caller: Caller) -> None:
    """Those of the game at hand, unless another scenario is named."""
    room, named = await desk.host.look(caller.door), caller.argument.lower()
    rules = room.game.rules if room else rules_for(Mode.GROUP, {})
    if named in tuple(Scenario) and named != rules.scenario:
        rules = rules_for(Mode.GROUP, {Option.SCENARIO: named})
    caller.show(rules_text(caller.t, rules.scenario, rules.voting))


async def explain_roles(desk: Desk, caller: Caller) -> None:
    t, role, message = caller.t, _find_role(caller.argument, caller.t.language), caller.source.message
    if role is None:
        caller.show(t("mafia.roles.unknown" if caller.argument else "mafia.roles.pick"), role_buttons(t))
    elif caller.pressed and message:
        html, keyboard = str(role_explanation(t, role)), reply_markup(role_buttons(t))
        edit = EditMessageText(
            chat_id=caller.chat_id, message_id=message.message_id, text=html, reply_markup=keyboard
        )
        desk.services.replies.post(caller.chat_id, edit)
    else:
        caller.show(role_explanation(t, role))


async def about_role(_desk: Desk, caller: Caller) -> None:
    if caller.argument in tuple(Role):
        caller.tell(caller.t(f"roles.{caller.argument}.ability"), alert=True)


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
