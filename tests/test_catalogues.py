import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import bot
from bot.bundled import bundled
from bot.i18n import LANGUAGES, Translator, translator
from bot.mafia import (
    DRAW,
    SCENARIOS,
    Closure,
    Crowd,
    DayEnd,
    Departure,
    Fate,
    Mode,
    OpenChannel,
    Option,
    Reason,
    Voting,
    When,
    all_roles,
    briefing,
    option_values,
    rules_for,
)
from bot.mafia.model.phases import AfterDusk
from bot.sandbox import parse_html
from tests.mafia.added.lines import LINES
from tests.mafia.added.scenario import DEPOT

LOCALES = bundled("locales")
DOMAINS = sorted({path.stem for path in LOCALES.glob("*/*.po")})
PLURAL_FORMS = {"ru": 3, "uk": 3, "be": 3}


def catalogue(language, domain):
    with (LOCALES / language / f"{domain}.po").open("rb") as file:
        messages = [message for message in read_po(file, abort_invalid=True) if message.id]
    return {
        (message.id[0] if message.pluralizable else message.id): (
            list(message.string) if message.pluralizable else [message.string]
        )
        for message in messages
    }


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def english():
    return {domain: catalogue("en", domain) for domain in DOMAINS}


@pytest.fixture(scope="module")
def english_keys(english):
    return {key for messages in english.values() for key in messages}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_is_translated_with_the_same_placeholders(english, language):
    for domain, source in english.items():
        translated = catalogue(language, domain)
        assert translated.keys() == source.keys()
        for key, forms in translated.items():
            assert len(forms) == (PLURAL_FORMS.get(language, 2) if source[key][1:] else 1), key
            for form in forms:
                assert form, key
                # A singular may spell its number out.
                spelled_out = {"n"} if forms[1:] else set()
                assert placeholders(form) | spelled_out == placeholders(source[key][-1]) | spelled_out, key
                parse_html(form.format_map(dict.fromkeys(placeholders(form), "x")))


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_no_sentence_is_left_in_english(english, language):
    for domain, source in english.items():
        for key, forms in catalogue(language, domain).items():
            prose = re.sub(r"<code>.*?</code>|<[^>]+>|\{\w+\}", "", forms[0])
            assert forms != source[key] or len(re.findall(r"\b[a-z]{3,}\b", prose)) < 3, key


def test_every_key_that_the_code_spells_out_exists(english_keys):
    spelled = {
        node.value
        for path in Path(bot.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.fullmatch(rf"({'|'.join(DOMAINS)})(\.\w+)+", node.value)
    }
    files = {
        name
        for name in spelled
        if re.search(r"\.(html|css|js|lark|png)$|^bot\.(dice|odds|telegram|store|web)\.", name)
    }
    assert len(spelled) > 200
    assert {
        key for key in spelled - files if not any(known.startswith(key) for known in english_keys)
    } == set()


def keys_of(families):
    return {family.format(value) for family, values in families.items() for value in values}


def named_in(folder, kind):
    """The ids of each `Cause` or `Notice` that the source makes."""
    return [
        name for path in folder.rglob("*.py") for name in re.findall(rf'\b{kind}\("(\w+)"', path.read_text())
    ]


def test_every_value_that_the_engine_can_give_has_its_words(english_keys):
    sources = Path(bot.__file__).parent / "mafia"
    families = {
        "roles.rules.voting.{}": Voting,
        "mafia.refused.{}": Reason,
        "mafia.notice.{}": named_in(sources, "Notice"),
        "mafia.news.{}": named_in(sources, "Announced"),
        "mafia.cause.{}": named_in(sources, "Cause"),
        "mafia.fate.{}": Fate,
        "mafia.closed.{}": Closure,
        "mafia.departed.{}": Departure,
        "mafia.dusk.{}": DayEnd,
        "mafia.talk.line.{}": [*OpenChannel, Crowd.DEAD],
        "mafia.lobby.title.{}": Mode,
        "mafia.option.{}.label": Option,
        "mafia.option.{}.help": Option,
        "mafia.value.{}": [f"{o}.{v}" for o in Option for v in option_values(o) if isinstance(v, str)],
    }
    assert all(families.values())
    assert keys_of(families) - english_keys == set()


@pytest.mark.parametrize("scenario", [*SCENARIOS.values(), DEPOT], ids=lambda scenario: scenario.id)
def test_all_that_a_scenario_declares_has_its_words(english_keys, depot, scenario):
    roles, factions, phases = scenario.roles, scenario.factions, scenario.phase.values()
    abilities = {*scenario.ability.values(), *(each for role in roles for each in role.abilities)}
    contenders = [faction.id for faction in factions if faction.contends]
    briefings = [
        briefing(rules_for(mode, {"SCENARIO": scenario.id}), role, roles) for mode in Mode for role in roles
    ]
    traits = scenario.trait.values()
    teams = [called.id for called in scenario.wake_order if called not in roles]
    families = {
        "roles.rules.{}": [f"{scenario.id}.{part}" for part in ("idea", "night", "winning")],
        "roles.{}.name": [role.key for role in roles],
        "roles.{}.ability": [role.key for role in roles],
        "table.ability.{}": [role.key for role in roles if role.talks],
        "roles.{}.goal": [role.key for role in roles if role.faction.neutral],
        "mafia.refused.{}": [role.needs.reason for role in roles if role.needs],
        "roles.goal.{}": [faction.id for faction in factions if not faction.neutral],
        "roles.note.{}": [note for each in briefings for note in each.notes],
        "roles.goal.unless.{}": [rival for each in briefings for rival in each.rivals],
        "roles.side.{}": scenario.sides,
        "mafia.ending.{}": [*contenders, DRAW],
        "mafia.faction.{}": contenders if scenario.for_the_dead else [],
        "mafia.talk.line.{}": [
            *(f.id for f in factions if f.team),
            *(t.channel for t in traits if t.channel),
        ],
        "table.wake.{}": teams,
        "table.sleep.{}": teams,
        "roles.attribute.{}.name": [each.trait.id for each in scenario.attributes],
        "roles.attribute.{}.effect": [each.trait.id for each in scenario.attributes],
        "mafia.card.{}": [trait.id for trait in traits if trait.trust and not trait.mark],
        "mafia.prompt.{}": [
            *(each.key for each in abilities if each.when is not When.BALLOT),
            *(trait.id + place for trait in traits if trait.channel for place in ("", "_in_group")),
        ],
        "mafia.deed.{}": [each.key for each in abilities if each.stage],
        "mafia.choice.{}": [each.key for each in abilities if each.slot or not each.targets],
        "table.use.{}": [each.id for each in abilities if each.when is When.DAY],
        "mafia.phase.{}": [phase.id for phase in phases if not isinstance(phase, AfterDusk)],
    }
    assert keys_of(families) - english_keys - (LINES.keys() if scenario is DEPOT else set()) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_roles_have_names_of_their_own_and_abilities_that_fit_an_alert(language):
    t = translator(language)
    for scenario in SCENARIOS.values():
        assert len({t(f"roles.{role.key}.name") for role in scenario.roles}) == len(scenario.roles)
    assert max(len(t.plain(f"roles.{role}.ability")) for role in all_roles()) <= 200


@pytest.mark.parametrize("language", LANGUAGES)
def test_scenarios_have_names_of_their_own(language):
    t = translator(language)
    assert len({t(f"mafia.value.SCENARIO.{scenario}") for scenario in SCENARIOS}) == len(SCENARIOS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_statement_is_not_named_like_a_move_that_counts(english_keys, language):
    def labels(prefix):
        said = (translator(language).plain(key) for key in english_keys if key.startswith(prefix))
        return {re.sub(r"^\W+", "", label) for label in said}

    assert labels("talk.button.") & labels("mafia.choice.") == set()


@pytest.mark.parametrize(
    ("language", "count", "expected"),
    [
        ("en", 1, "1 player"),
        ("ru", 21, "21 игрок"),
        ("ru", 4, "4 игрока"),
        ("ru", 11, "11 игроков"),
        ("fa", 12, "۱۲ بازیکن"),
    ],
)
def test_plurals_and_digits_follow_the_language(language, count, expected):
    assert translator(language)("mafia.players", n=count) == expected


def test_a_variant_has_its_own_words_where_it_has_any():
    plain, sport = translator("ru"), Translator("ru", variant="sport")
    assert sport("mafia.fate.lynched", name="Аня") == "🚪 Аня покидает стол."
    assert plain("mafia.fate.lynched", name="Аня") == "💀 Аня отправляется на казнь."
    assert sport("mafia.players", n=4) == plain("mafia.players", n=4)


@pytest.mark.parametrize(
    ("code", "language"), [("pt-br", "pt"), ("fa_IR.UTF-8", "fa"), ("ja", "en"), (None, "en")]
)
def test_a_language_code_finds_its_catalogue(code, language):
    assert translator(code).language == language
