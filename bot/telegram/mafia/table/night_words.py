"""What a moderator says at night. It depends on no secret, since everyone hears it."""

from markupsafe import Markup

from bot.mafia import Call, Disclosure, Learns, Option, Role
from bot.telegram.mafia.table.lines import first_known
from bot.telegram.mafia.table.script import Waking
from bot.telegram.mafia.views.phrases import Phrases


def words_at(phrases: Phrases, script: dict[int, Waking], place: int) -> list[Markup]:
    """They send the last role to sleep, wake the next and put its question."""
    previous, waking = script.get(place - 1), script.get(place)
    farewell = [_line(phrases, previous.call, "sleep")] if previous else []
    if waking is None:
        return farewell
    call = waking.call
    question = _legend(phrases, call) if waking.again else _question(phrases, call)
    if previous and call.by_name and previous.call.awake == call.awake:
        return [question]
    if previous and previous.call.called is call.called and not call.by_name:
        if phrases.public.rules[Option.SETUP] != Disclosure.OPEN:
            # To ask twice would tell the table that the role was dealt twice.
            return [] if any(_asks_alike(script[each], waking) for each in range(1, place)) else [question]
        if not has_namesakes(script, call) or (waking.again and previous.call == call):
            return [question]
    return [*farewell, _line(phrases, call, "wake"), question]


def has_namesakes(script: dict[int, Waking], call: Call) -> bool:
    return any(each.call.called is call.called and each.call.awake != call.awake for each in script.values())


def _asks_alike(one: Waking, other: Waking) -> bool:
    same_call = one.call.called is other.call.called and one.call.abilities == other.call.abilities
    return same_call and one.again == other.again


def _line(phrases: Phrases, call: Call, what: str) -> Markup:
    t, own = phrases.t, [f"table.{what}.to.{ability.key}" for ability in call.abilities]
    if call.by_name:
        return t(f"table.{what}.role", role=phrases.names(call.awake))
    if isinstance(call.called, Role):
        return t(first_known(t, *own, f"table.{what}.role"), role=t(f"roles.{call.called.key}.name"))
    return t(first_known(t, *own, f"table.{what}.{call.called.id}"))


def _question(phrases: Phrases, call: Call) -> Markup:
    """A private prompt serves, unless the ability has words of its own for a table."""
    t, seconds = phrases.t, phrases.public.figures.get("talk")
    said = [t(first_known(t, f"table.say.{each.key}", f"mafia.prompt.{each.key}")) for each in call.abilities]
    if said:
        return phrases.lines(*said)
    return t("table.say.confer", seconds=seconds) if seconds else t("table.say.meet")


def _legend(phrases: Phrases, call: Call) -> Markup:
    """Said whatever the answer is, so that the investigator can read the signal and the table cannot."""
    by_thumb = any(ability.learns is Learns.SUSPICION for ability in call.abilities)
    own = (f"table.legend.{ability.key}" for ability in call.abilities)
    return phrases.t(
        first_known(phrases.t, *own, "table.say.answer_by_thumb" if by_thumb else "table.say.answer")
    )
