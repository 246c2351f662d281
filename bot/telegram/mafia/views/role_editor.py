"""The pages on which a host edits the roles: one side at a time, and a few of its roles."""

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia import Scenario
from bot.telegram.mafia.buttons import Buttons, rows
from bot.telegram.mafia.views.advice import remedy_buttons
from bot.telegram.mafia.views.lobby import setup_summary
from bot.telegram.mafia.views.phrases import Phrases

ROLES_PAGE = "roles"
_ROLES_ON_ONE_PAGE = 8


def role_pages(scenario: Scenario) -> dict[str, list[str]]:
    """By name, which is a side's with a number after its first page."""
    roles = scenario.roles[1:]
    if len(roles) <= _ROLES_ON_ONE_PAGE:
        return {ROLES_PAGE: [role.id for role in roles]}
    pages = {}
    for side in scenario.sides:
        own = [role.id for role in roles if role.faction.side == side]
        for number, start in enumerate(range(0, len(own), _ROLES_ON_ONE_PAGE), 1):
            pages[f"{side} {number}".removesuffix(" 1")] = own[start : start + _ROLES_ON_ONE_PAGE]
    return pages


def role_page(phrases: Phrases, page: str) -> tuple[Markup, Keyboard]:
    t, planned, scenario = phrases.t, phrases.room.views.setup, phrases.public.scenario
    button, pages = Buttons(phrases.public), role_pages(scenario)
    page = page if page in pages else next(iter(pages))
    side = page.partition(" ")[0]

    def counter(role: str) -> list[Button]:
        # The count comes first, since a phone cuts a long label short.
        count = planned.counts.get(role, 0)
        label = f"{t.number(count)}× " * bool(count) + phrases.role(role).unescape()
        return [
            button("➖", "count", f"{role} -"),
            button(label, "about", role),
            button("➕", "count", f"{role} +"),
        ]

    def ticked(label: str, on: bool) -> str:
        return "✓ " * on + label

    tabs = [
        button(ticked(t.plain(f"roles.side.{each}"), each == side), "menu", each)
        for each in scenario.sides
        if each in pages
    ]
    own = [name for name in pages if name.partition(" ")[0] == side]
    turns = [
        button(
            ticked(f"{t.number(number)} {scenario.role[pages[name][0]].emoji}…", name == page), "menu", name
        )
        for number, name in enumerate(own, 1)
    ]
    attributes = [
        button(ticked(t.plain(f"roles.attribute.{name}.name"), name in planned.attributes), "attribute", name)
        for name in (attribute.trait.id for attribute in scenario.attributes)
    ]
    html = phrases.lines(
        t("mafia.menu.roles"), t("mafia.players", n=len(phrases.public.seats)), setup_summary(phrases)
    )
    return html, [
        *rows(tabs, 3 if len(tabs) > 4 else 4),
        *map(counter, pages[page]),
        *rows(turns if turns[1:] else (), 4),
        *rows(attributes, 2),
        *(remedy_buttons(phrases, with_roles=True) if len(phrases.public.seats) in scenario.sizes else ()),
        [button(ticked(t.plain("mafia.button.preset"), planned.preset), "preset")],
    ]
