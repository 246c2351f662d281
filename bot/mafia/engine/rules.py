"""Reads options as typed, and makes a game's `Rules` from them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.mafia.model.options import OPTIONS, PACES, Option, OptionValue, option_name, settings_of
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import SCENARIOS
from bot.mafia.model.state import Rules
from bot.mafia.model.ways import Mode


def option_values(option: Option) -> Sequence[OptionValue]:
    """A tuple, or a `range` of seconds."""
    return tuple(SCENARIOS) if option is Option.SCENARIO else OPTIONS[option].values


def parse_option(name: str, value: OptionValue) -> tuple[Option, OptionValue]:
    """Reads a name and a value as typed, in any case. Refuses with UNKNOWN_OPTION or BAD_VALUE."""
    try:
        option = Option(option_name(name))
    except ValueError:
        raise Refused(Reason.UNKNOWN_OPTION) from None
    value = str(value).lower()
    with suppress(ValueError):
        value = int(value)
    if value not in option_values(option):
        raise Refused(Reason.BAD_VALUE)
    return option, value


def rules_for(mode: Mode, options: Mapping[str, OptionValue]) -> Rules:
    """Refuses as `parse_option` does."""
    parsed = dict(parse_option(name, value) for name, value in options.items())
    scenario = SCENARIOS[str(parsed.get(Option.SCENARIO, OPTIONS[Option.SCENARIO].default))]
    defaults, fixed = _by_name(scenario.defaults), _by_name(scenario.fixed)
    return Rules(scenario.id, scenario.revision, mode, _by_name(parsed), defaults, fixed=fixed)


def pace_of(rules: Rules) -> OptionValue | None:
    """None once one of the clocks that it sets has been set otherwise."""
    pace = rules[Option.PACE]
    return pace if all(rules[Option(name)] == value for name, value in PACES[pace].items()) else None


def _by_name(values: Mapping[Option, OptionValue]) -> dict[str, OptionValue]:
    """A pace fills in the clocks that are not given."""
    paced = settings_of(Option.PACE, values[Option.PACE]) if Option.PACE in values else {}
    return paced | {option.value: value for option, value in values.items()}
