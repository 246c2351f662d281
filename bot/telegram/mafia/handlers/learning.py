"""`/mafia rules` and `/mafia roles`."""

from markupsafe import Markup

from bot.hosting.messages import Button
from bot.i18n import LANGUAGES, Translator, translator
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
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.views.cards import role_ability, role_explanation
from bot.telegram.mafia.views.guide import role_buttons, rules_text
from bot.telegram.mafia.views.phrases import lines
from bot.telegram.mafia.views.scenarios import scenario_name, scenario_picker


async def explain_usage(_games: Games, caller: Caller) -> None:
    caller.tell(caller.t("mafia.usage.mafia"))


async def explain_rules(games: Games, caller: Caller) -> None:
    """Those of the game at hand, unless another scenario is named."""
    t, rules = await _at_hand(games, caller)
    if (named := _find_scenario(caller.argument, t)) and named.id != rules.scenario:
        rules = rules_for(rules.mode, {Option.SCENARIO: named.id})
    guide = free_button(t.plain("mafia.button.role_guide"), "roles", rules.scenario)
    caller.show(rules_text(t, rules), [[guide]])


async def explain_roles(games: Games, caller: Caller) -> None:
    """Its argument may name a role or a scenario."""
    t, rules = await _at_hand(games, caller)
    named, key = _find_scenario(caller.argument, t), _find_role(caller.argument, t.language, rules)
    # A word that names both is a role when it is typed, and a scenario on the button under its rules.
    if key and not (named and (caller.pressed or not _is_named(key, caller.argument, t))):
        scenario, role = _roles_known(rules)[key]
        keyboard = role_buttons(t, scenario, role.faction.side) if caller.pressed else None
        caller.replace_shown(_explanation(t, rules, scenario, role), keyboard)
        return
    scenario = named or scenario_of(rules)
    unknown = t("lobby.guide.unknown") if caller.argument and not named else None
    caller.show(lines(t, unknown, _guide_title(t, scenario)), role_buttons(t, scenario, scenario.sides[0]))


async def turn_guide(games: Games, caller: Caller) -> None:
    """To the scenarios, to one side of one of them, or to a role."""
    t, rules = await _at_hand(games, caller)
    name, side, role = [*caller.argument.split(" "), "", ""][:3]
    scenario = SCENARIOS.get(name) or scenario_of(rules)

    def opening(label: str, scenario_id: str) -> Button:
        return free_button(label, "guide", f"{scenario_id} {SCENARIOS[scenario_id].sides[0]}")

    if side not in scenario.sides:
        caller.replace_shown(*scenario_picker(t, scenario.id, opening))
    elif role in scenario.role:
        caller.replace_shown(
            _explanation(t, rules, scenario, scenario.role[role]), role_buttons(t, scenario, side)
        )
    else:
        caller.replace_shown(_guide_title(t, scenario), role_buttons(t, scenario, side))


def _guide_title(t: Translator, scenario: Scenario) -> Markup:
    return t("lobby.guide.title", scenario=scenario_name(t, scenario.id))


def _explanation(t: Translator, rules: Rules, scenario: Scenario, role: Role) -> Markup:
    if scenario.id != rules.scenario:
        rules = rules_for(rules.mode, rules.options | {Option.SCENARIO: scenario.id})
    return role_explanation(t, role, rules.mode, briefing(rules, role, scenario.roles))


def _is_named(role: str, typed: str, t: Translator) -> bool:
    return folded(typed) in (role, folded(t.plain(f"roles.{role}.name")))


def _find_scenario(typed: str, t: Translator) -> Scenario | None:
    names = {folded(scenario_name(t, each.id).unescape()): each for each in SCENARIOS.values()}
    return (names | SCENARIOS).get(folded(typed))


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
        at_hand = [role.key for role in scenario_of(rules).roles]
        names = {folded(t.plain(f"roles.{role}.name")): role for role in [*reversed(all_roles()), *at_hand]}
        started = [role for name, role in names.items() if name.startswith(wanted)]
        started = [role for role in started if role in at_hand] or started
        if wanted in names or len(started) == 1:
            return names.get(wanted, started[0])
    return None
