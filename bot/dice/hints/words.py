"""Tells the words that may be a label from those that may have been meant to change the roll."""

import re
import unicodedata
from difflib import get_close_matches

from bot.dice.arithmetic import FUNCTIONS
from bot.dice.folding import fold
from bot.dice.keywords import KEYWORDS
from bot.dice.system_grammar import system_keywords


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
WRONG_LAYOUT = str.maketrans(
    "йцукенгшщзхъфывапролджэячсмитьбю" + "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو" + "іўي",
    _QWERTY.replace(",.", "<>") + _QWERTY[:-1] + "sod",
)
LOOKALIKES = str.maketrans("аекморсухніѕԁкдлфκοχ", "aekmopcyxhisdkdlfkox")

_MEANINGS = {word: meaning for word, meaning in KEYWORDS.items() if " " not in word} | {
    "ac": "ac",
    "crit": "crit",
}
_SHORTEST_GUESSED = 4
_GAME_WORDS = system_keywords()
# Games' words are not guessed at, or "холод" (cold) would pass for "голод" (hunger).
_LONG_KEYWORDS = [
    word
    for word, meaning in _MEANINGS.items()
    if len(word) >= _SHORTEST_GUESSED and meaning not in _GAME_WORDS
]
_LIKENESS = 0.8

_NOTATION_WORDS = (
    FUNCTIONS.keys()
    | _GAME_WORDS
    | _words("ad di kh kl km dh dl ds ro rr ra ie ir irg rg tl xo cs cf df sf mi ma ph pl mt uo sd nr ul")
)
# What a label would not do, and "two d6" is not one die.
_INSTRUCTIONS = _words(
    """
    keep drop highest lowest best worst reroll explode explodes exploding sort sorted unique even odd
    twice double doubled half halved times plus minus or no not without
    two three four five six doble mitad más menos sin dos tres cuatro cinco seis
    dobro metade mais sem dois duas três quatro doppelt halb mal ohne kein zwei drei vier fünf sechs
    дважды вдвое пополам плюс минус или без не переброс два две три четыре пять шесть
    двічі мінус або дві чотири п'ять шість двойчы чатыры пяць шэсць
    دوبار نصف منهای بعلاوه یا بدون دو سه چهار پنج شش
    """
)
_GAME_OPTIONS = _words("hard extreme push pushed wild again difficulty")
_GAMES = _GAME_WORDS | _words(
    """
    a5e age alien aliens bnw cd conan cypher daggerheart dnd dndstats ed fate
    fudge gb gbs hs hsh hsk hsn lf mm mnm ms msa msd ola old sil snm sp stats
    wh wit wng ww help
    """
)
"""Words that name a game's roll, here or to another bot."""
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_NOT_IN_WORDS = re.compile(r"""^[-/<>=!%^'«‹`]|[\d+*{}\[\]"]""")


def keywords_like(word: str) -> list[str]:
    """The grammar's words that a folded word is, or may be a slip for, likeliest first."""
    for spelling in (word, word.translate(LOOKALIKES), word.translate(WRONG_LAYOUT)):
        if spelling in _MEANINGS and (spelling == word or len(word) > 2):
            return [_MEANINGS[spelling]]
    # Letters swapped or doubled, as in "avd", "crti" and "diss".
    like = [each for each in ("adv", "dis", "crit") if each[0] == word[0] and set(each) == set(word)]
    if len(word) >= _SHORTEST_GUESSED:
        like += get_close_matches(word, _LONG_KEYWORDS, 1, _LIKENESS)
        like += [each for each in _LONG_KEYWORDS if each.startswith(word)]
    return list(dict.fromkeys(_MEANINGS[each] for each in like))


def names_game(text: str) -> bool:
    """Whether its first word is some game's roll."""
    first = _WORD.search(fold(text).text)
    return first is not None and first[0] in _GAMES


def may_be_label(text: str, *, after_game: bool = False) -> bool:
    folded = fold(text).text
    if not folded or _NOT_IN_WORDS.search(folded):
        return False
    words = _WORD.findall(folded)
    if not words:
        # Emoji, but neither ½ nor ≠.
        return any(unicodedata.category(character) == "So" for character in folded)
    if after_game and words[0] in _GAME_OPTIONS:
        return False
    lone_letter = words[0].isascii() and len(words[0]) == 1 and (words[0] not in "ai" or len(words) == 1)
    # In the middle of a phrase, as in "fireball (half)", an instruction only describes.
    instructs = words[0] in _INSTRUCTIONS or (words[-1] in _INSTRUCTIONS and not folded.endswith(")"))
    return not (
        lone_letter or instructs or any(word in _NOTATION_WORDS or keywords_like(word) for word in words)
    )
