import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import bot
from bot.bundled import bundled
from bot.i18n import LANGUAGES, translator
from bot.mafia.commands import Departure
from bot.mafia.events import DayEnd, Notice
from bot.mafia.knowledge import Fate
from bot.mafia.offers import UNTARGETED
from bot.mafia.options import OPTIONS, Mode, Option, Scenario, Voting
from bot.mafia.refusals import Reason
from bot.mafia.roles import ROLES, Attribute, Role, Side, Verb, Winner
from bot.mafia.speech import ChannelKind
from bot.mafia.state import Cause, Closure, PhaseKind
from bot.sandbox import parse_html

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


def test_every_value_that_the_rules_can_give_has_its_words(english_keys):
    abilities = {spec.verb for spec in ROLES.values() if spec.verb} | {Verb.KILL}
    families = {
        "roles.{}.name": Role,
        "roles.{}.ability": Role,
        "roles.{}.goal": [role for role in Role if ROLES[role].side is Side.NEUTRAL],
        "roles.side.{}": Side,
        "roles.attribute.{}.effect": Attribute,
        "roles.rules.{}.winning": Scenario,
        "roles.rules.voting.{}": Voting,
        "mafia.refused.{}": Reason,
        "mafia.prompt.{}": abilities,
        "mafia.deed.{}": abilities - UNTARGETED,
        "mafia.choice.{}": UNTARGETED,
        "mafia.notice.{}": Notice,
        "mafia.fate.{}": Fate,
        "mafia.cause.{}": Cause,
        "mafia.closed.{}": Closure,
        "mafia.departed.{}": Departure,
        "mafia.dusk.{}": DayEnd,
        "mafia.ending.{}": Winner,
        "mafia.talk.line.{}": ChannelKind,
        "mafia.lobby.title.{}": Mode,
        "mafia.phase.{}": set(PhaseKind) - {PhaseKind.LOBBY, PhaseKind.ENDED},
        "mafia.option.{}.label": Option,
        "mafia.option.{}.help": Option,
        "mafia.value.{}": [
            f"{o}.{v}" for o, spec in OPTIONS.items() for v in spec.values if isinstance(v, str)
        ],
    }
    assert {
        family.format(value) for family, values in families.items() for value in values
    } - english_keys == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_roles_have_names_of_their_own_and_abilities_that_fit_an_alert(language):
    t = translator(language)
    assert len({t(f"roles.{role}.name") for role in Role}) == len(Role)
    assert max(len(t.plain(f"roles.{role}.ability")) for role in Role) <= 200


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


@pytest.mark.parametrize(
    ("code", "language"), [("pt-br", "pt"), ("fa_IR.UTF-8", "fa"), ("ja", "en"), (None, "en")]
)
def test_a_language_code_finds_its_catalogue(code, language):
    assert translator(code).language == language
