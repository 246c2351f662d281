"""Finds the command that an unknown word was probably meant to be."""

from collections.abc import Collection
from difflib import get_close_matches

_LONGEST_WORD = 32
_CLOSE_ENOUGH = 0.7
# What the Latin keys give when the keyboard was left in Russian, Ukrainian or Persian.
_KEYBOARDS = str.maketrans(
    "йцукенгшщзфывапролдячсмитьі" + "ضصثقفغعهخحشسیبلاتنمظطزرذدپ",
    "qwertyuiopasdfghjklzxcvbnms" + "qwertyuiopasdfghjklzxcvbnm",
)
_TRANSLATED = {
    "game": "игра гра гульня мафия мафія بازی مافیا spiel juego partida jogo play new newgame",
    "start": "старт начать شروع begin",
    "stop": "стоп توقف cancel end endgame killgame",
    "leave": "выйти вийти выйсці خروج quit exit",
    "rules": "правила правілы قوانین regeln reglas regras",
    "roles": "роли ролі نقشها نقش rollen papeles",
    "stats": "статистика счёт счет рахунок امتیاز آمار score top",
    "config": "настройки налаштування налады تنظیمات options lang language setlang",
    "help": "помощь допомога дапамога راهنما کمک hilfe ayuda ajuda",
}
_MEANT = {word: command for command, words in _TRANSLATED.items() for word in words.split()}


def nearest_command(typed: str, known: Collection[str]) -> str | None:
    word = typed[:_LONGEST_WORD].lower()
    # A one-letter command is as close to one slip as to another.
    words = {name: name for name in known if name[1:]} | _MEANT
    for spelling in (word, word.translate(_KEYBOARDS)):
        if close := get_close_matches(spelling, words, 3, _CLOSE_ENOUGH):
            swapped = (match for match in close if sorted(match) == sorted(spelling))
            return words[next(swapped, close[0])]
    return None
