"""The lobby's board. What a player needs comes first, and the rest is folded away."""

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.i18n import LANGUAGES
from bot.mafia import PUBLIC_QUORUM, Mode, Option, Reason, options_in_use, rules_for
from bot.telegram.mafia.buttons import Buttons, Lasts, free_button
from bot.telegram.mafia.names import HOST
from bot.telegram.mafia.views.advice import advice, may_show_roles, remedy_buttons
from bot.telegram.mafia.views.option_pages import OPTIONS_PAGE, QUICK_SCENARIO_PAGE, option_state, pace_state
from bot.telegram.mafia.views.phrases import Phrases, listed, moment
from bot.telegram.mafia.views.scenarios import scenario_name

_LONGEST_COLUMN = 5


def lobby_title(phrases: Phrases) -> Markup:
    return phrases.t(
        f"mafia.lobby.title.{phrases.public.mode}",
        game=_game_title(phrases),
        language=LANGUAGES[phrases.room.language],
    )


def _game_title(phrases: Phrases) -> Markup:
    """A scenario such as Mafia Nights names the game by itself."""
    mafia, scenario = phrases.t("lobby.game"), scenario_name(phrases.t, phrases.public.rules.scenario)
    stem = mafia.casefold()[:-1]  # some languages inflect the last letter
    if stem in scenario.casefold():
        return Markup("<b>{}</b>").format(scenario)
    return Markup("<b>{}</b> · {}").format(mafia, scenario)


def lobby_text(phrases: Phrases, invitation: str | None) -> Markup:
    t, public, room = phrases.t, phrases.public, phrases.room
    roster = lobby_roster(phrases)
    if len(roster) > _LONGEST_COLUMN:
        roster = [
            listed(
                t, (phrases.name(seat.id) + f" {HOST}" * (seat.id == public.host) for seat in public.seats)
            )
        ]
    unreachable = [player for player in public.people if room.people[player].blocked]
    return phrases.lines(
        lobby_title(phrases),
        _clocks(phrases),
        t(f"mafia.lobby.welcome.{public.mode}", code=room.code, link=invitation),
        _small_print(phrases),
        t("mafia.players", n=len(public.seats)),
        *roster,
        "",
        t("mafia.join.unreachable", names=phrases.names(unreachable)) if unreachable else None,
        _next_step(phrases),
    )


def commitment(phrases: Phrases) -> Markup:
    return phrases.t("mafia.lobby.commitment", hash=phrases.public.commitment)


def lobby_roster(phrases: Phrases) -> list[Markup]:
    public = phrases.public
    return [phrases.seated(player.id) + f" {HOST}" * (player.id == public.host) for player in public.seats]


def setup_summary(phrases: Phrases) -> Markup:
    """The roles that a start would deal, and why it cannot if it cannot."""
    fault = phrases.room.views.setup.fault
    return phrases.lines(*_planned_roles(phrases), advice(phrases, with_roles=True) if fault else None)


def lobby_keyboard(phrases: Phrases, reader: int | None) -> Keyboard:
    public, label = phrases.public, phrases.t.plain
    button = Buttons(public)
    leave = button(label("mafia.button.leave"), "leave")
    learn = free_button(label("mafia.button.rules"), "rules", public.rules.scenario)
    if public.mode is Mode.PUBLIC:
        offer = [[button(label("mafia.button.accept_computers"), "fill", style="primary")]]
        mute = Buttons(public, Lasts.GAME)(label("mafia.button.mute"), "mute")
        return [*(offer if public.computers_offered else []), [learn, mute, leave]]
    start = _start_row(phrases, button)
    if reader not in (None, public.host):
        return [start[:1], [learn, leave]]
    computers = [button(label("mafia.button.add_computer"), "bots", "+")]
    if any(player.computer for player in public.seats):
        computers.append(button(label("mafia.button.remove_computer"), "bots", "-"))
    hosts = [
        start,
        *remedy_buttons(phrases, with_roles=may_show_roles(phrases)),
        [
            button(label("lobby.button.scenario"), "menu", QUICK_SCENARIO_PAGE),
            button("⏱ " + pace_state(phrases.t, public.rules).unescape(), "next", Option.PACE),
        ],
        *_talk_row(phrases, button),
        computers,
    ]
    editors = [
        button(label("mafia.button.options"), "menu", OPTIONS_PAGE),
        *[button(label("mafia.button.roles"), "menu", "roles")] * (not public.scenario.undealt),
    ]
    if reader is None:
        join = button(label("mafia.button.join"), "join", style="success")
        return [[join, leave], *hosts, [*editors, learn]]
    return [*hosts, editors, [learn, leave]]


def _start_row(phrases: Phrases, button: Buttons) -> list[Button]:
    public, label = phrases.public, phrases.t.plain
    if public.phase.deadline:
        return [
            button(label("lobby.button.start_now"), "start", style="primary"),
            button(label("lobby.button.extend"), "extend"),
            button(label("lobby.button.hold"), "hold", 1),
        ]
    start = button(label("mafia.button.start"), "start", style="primary")
    return (
        [start]
        if public.rules[Option.AUTO_START]
        else [start, button(label("lobby.button.resume"), "hold", 0)]
    )


def _clocks(phrases: Phrases) -> Markup:
    t, rules = phrases.t, phrases.public.rules
    clocks = (Option.NIGHT_TIME, Option.SPEECH_TIME if _has_speeches(phrases) else Option.DAY_TIME)
    return "⏱ " + Markup(" · ").join(option_state(t, option, rules[option]) for option in clocks)


def _has_speeches(phrases: Phrases) -> bool:
    rules = phrases.public.rules
    return Option.SPEECH_TIME in options_in_use(rules) and bool(rules[Option.SPEECH_TIME])


def _talk_row(phrases: Phrases, button: Buttons) -> Keyboard:
    """Speeches in turn suit a voice chat, and free talk a crowd that types."""
    rules, label = phrases.public.rules, phrases.t.plain
    if Option.SPEECH_TIME not in options_in_use(rules):
        return []
    usual = rules_for(rules.mode, {Option.SCENARIO: rules.scenario})[Option.SPEECH_TIME]
    speeches = rules[Option.SPEECH_TIME]
    ways = [("lobby.button.speeches", speeches or usual), ("lobby.button.free_talk", 0)]
    return [
        [
            button("✓ " * (seconds == speeches) + label(key), "opt", f"{Option.SPEECH_TIME} {seconds}")
            for key, seconds in ways
        ]
    ]


def _small_print(phrases: Phrases) -> Markup:
    """A folded quote shows its first lines, so the seed's hash comes last."""
    t, public = phrases.t, phrases.public
    keeps_quiet = public.mode is Mode.GROUP and not (
        public.rules[Option.DEAD_TALK] and public.rules[Option.NIGHT_TALK]
    )
    pitch = f"lobby.pitch.{public.rules.scenario}"
    body = phrases.lines(
        t(pitch) if t.knows(pitch) else None,
        *(_planned_roles(phrases) if may_show_roles(phrases) else ()),
        t("mafia.lobby.ask_delete") if keeps_quiet and not phrases.room.may_delete else None,
        "",
        commitment(phrases),
    )
    return Markup("<blockquote expandable>{}</blockquote>").format(body)


def _planned_roles(phrases: Phrases) -> list[Markup]:
    t, planned, scenario = phrases.t, phrases.room.views.setup, phrases.public.scenario
    if planned.preset and planned.fault and planned.fault.reason in (Reason.TOO_FEW_PLAYERS, Reason.FULL):
        return []
    varies = any(len(roles) > 1 for roles in planned.seatings)
    if varies and scenario.mix:
        attributes = [t(f"roles.attribute.{attribute}.name") for attribute in planned.attributes]
        return [t("lobby.mix"), *filter(None, [listed(t, attributes)])]
    return [
        phrases.lineup(planned.counts, planned.attributes),
        *([t("mafia.setup.varies")] if varies else []),
    ]


def _next_step(phrases: Phrases) -> Markup:
    t, public = phrases.t, phrases.public
    if public.phase.deadline:
        return t("mafia.lobby.countdown", time=moment(public.phase.deadline))
    if public.mode is Mode.PUBLIC:
        return t("mafia.lobby.waiting", count=PUBLIC_QUORUM)
    if phrases.room.views.setup.fault:
        return advice(phrases, with_roles=may_show_roles(phrases))
    return t("mafia.lobby.ready")
