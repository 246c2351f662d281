"""The notation's words in the bot's eight languages, as folding leaves them."""

import re

from bot.dice.folding import Folded

_WITH = ("", "with ", "w/ ", "mit ", "con ", "com ", "с ", "c ", "со ", "з ", "із ", "са ", "با ")
_ADVANTAGE = (
    "advantage, adv, vorteil, ventaja, vantagem, преимущество, преимуществом, преим, перевага, перевагою, "
    "перавага, перавагай, برتری, مزیت, ادونتج, ادوانتج"
)
_DISADVANTAGE = (
    "disadvantage, disadv, dis, nachteil, desventaja, desvantagem, помеха, помехой, перешкода, перешкодою, "
    "завада, завадою, перашкода, перашкодай, ضعف, عدم برتری, دیسادونتج, دیس ادونتج, دیسادوانتج"
)
_AGAINST = (
    "vs, versus, against, gegen, contra, против, проти, супроти, супраць, مقابل, در مقابل, در برابر, علیه"
)
_DIFFICULTY = (
    "dc, tn, difficulty, sg, schwierigkeit, cd, dificultad, dificuldade, сл, кс, скл, сложность, сложности, "
    "складність, складності, складанасць, складанасці, سختی, درجه سختی"
)
_ARMOUR = "rk, ca, кд, кб, кз, زره, درجه زره"
_CRITICAL = (
    "critical, critical hit, krit, kritisch, crítico, critico, crít, крит, критический, критический удар, "
    "критичний, крыт, крытычны, بحرانی, کریت, کریتیکال"
)
_BONUS = "bonificación, bonificador, bônus, bonuswürfel, бонус, бонусом, امتیاز, پاداش"
_PENALTY = "penalización, penalizador, penalidade, malus, strafwürfel, штраф, штрафом, جریمه"
_HUNGER = "ansia, hambre, fome, голод, голад, گرسنگی"


def _meaning(word: str, spellings: str, openings: tuple[str, ...] = ("",)) -> dict[str, str]:
    return {opening + spelling: word for opening in openings for spelling in spellings.split(", ")}


_AFTER_AGAINST = ("", *[f"{word} " for word in _AGAINST.split(", ")])
KEYWORDS = {
    **_meaning("adv", _ADVANTAGE, _WITH),
    **_meaning("dis", _DISADVANTAGE, _WITH),
    **_meaning("vs", _AGAINST),
    **_meaning("vs", _DIFFICULTY, _AFTER_AGAINST),
    **_meaning("ac", _ARMOUR, _AFTER_AGAINST),
    **_meaning("crit", _CRITICAL),
    **_meaning("bonus", _BONUS, _WITH),
    **_meaning("penalty", _PENALTY, _WITH),
    **_meaning("hunger", _HUNGER),
}
"""Each word or phrase, and the grammar's word for it."""

_PHRASE = re.compile(r"(?<![^ \n;])[^\W\d]+(?:/? +[^\W\d]+){0,3}")
_WORD = re.compile(r"[^ ]+")


def in_english(folded: Folded) -> Folded:
    """With each keyword as the grammar spells it. Labels are read from the typed text, and keep theirs."""
    changes = []
    end = 0
    while phrase := _PHRASE.search(folded.text, end):
        words = list(_WORD.finditer(folded.text, *phrase.span()))
        while words and " ".join(word[0] for word in words) not in KEYWORDS:
            end = words.pop().end()
        if words:
            end = words[-1].end()
            changes.append((phrase.start(), end, KEYWORDS[" ".join(word[0] for word in words)]))
    return folded.replaced(changes) if changes else folded
