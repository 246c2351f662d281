"""Tells a verb, as in `/init hp Ogre -7`, from a list of names, in the bot's eight languages."""

import re
from enum import StrEnum, auto

from bot.dice.folding import fold
from bot.dice.lists import ANY_MARK
from bot.dice.names import name_key


class Verb(StrEnum):
    ADD = auto()
    JOIN = auto()
    SET = auto()
    REMOVE = auto()
    HP = auto()
    NEXT = auto()
    BACK = auto()
    END = auto()
    SHOW = auto()
    HELP = auto()


_OTHER_WORDS = {
    Verb.ADD: "añadir agregar adicionar hinzufügen добавить добавь додати додай дадаць افزودن اضافه",
    Verb.JOIN: "unirme entrar mitmachen вступить приєднатися далучыцца پیوستن",
    Verb.SET: "move mover verschieben переставить переставити пераставіць تغییر",
    Verb.REMOVE: "rm del delete kill quitar eliminar remover tirar entfernen убрать убери удалить прибрати "
    "видалити прыбраць выдаліць حذف",
    Verb.HP: "pg pv tp хп хиты хіти хіты سلامتی",
    Verb.NEXT: "siguiente próximo proximo weiter дальше далее далі далей بعدی",
    Verb.BACK: "prev previous atrás atras voltar zurück назад قبلی",
    Verb.END: "stop clear fin terminar fim encerrar ende beenden конец стоп кінець канец پایان",
    Verb.SHOW: "list status lista liste список спіс فهرست",
    Verb.HELP: "ayuda ajuda hilfe помощь довідка даведка راهنما",
}
_VERBS = {name_key(word): verb for verb, words in _OTHER_WORDS.items() for word in (verb, *words.split())}
_TAKE_NOTHING = (Verb.NEXT, Verb.BACK, Verb.END, Verb.SHOW, Verb.HELP)
_FIRST_WORD = re.compile(r"\W*?([^\W\d]+)(?![\w'’]|-[^\W\d]):?")


def read_verb(text: str) -> tuple[Verb | None, int]:
    """The verb, and where the text after it begins. `End +2, Ann` and `Back Guard +2` have none."""
    if not fold(text).text.strip():
        return Verb.SHOW, 0
    first = _FIRST_WORD.match(text)
    verb = first and _VERBS.get(name_key(first[1]))
    if not (first and verb):
        return None, 0
    rest = fold(text[first.end() :]).text.strip(" ")
    is_list = bool(re.search(ANY_MARK, rest))
    if verb in _TAKE_NOTHING:
        if is_list or re.search(r"\d", rest):
            return None, 0
        # Words after "end" may be a name or a condition, and ending the fight cannot be undone.
        return (Verb.HELP if re.search(r"\w", rest) else verb), len(text)
    names_a_combatant = is_list and re.match(r"[-+=,;|]\S|[,;|]|\d*d\d", rest) and verb is not Verb.HP
    return (None, 0) if names_a_combatant else (verb, first.end())
