"""The end of a game: who won, who was who, what happened each night, and the proof."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.mafia.options import Mode
from bot.mafia.state import Deed, Ending, NightRecord, Outcome, Player
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.options import Preferences
from bot.telegram.mafia.views.words import Words, listed

REMATCH_ID_LENGTH = 16


def ending_paragraphs(words: Words, ending: Ending) -> list[Markup]:
    t = words.t
    return [
        words.lines(
            t(f"mafia.ending.{ending.winner}"),
            t("mafia.ending.co_winners", names=words.names(ending.co_winners)) if ending.co_winners else None,
            t("mafia.ending.seers", names=words.names(ending.seers)) if ending.seers else None,
        ),
        cast_list(words, ending.cast, {*ending.winners, *ending.co_winners}),
        *(night_record(words, night) for night in ending.nights),
        t("mafia.ending.proof", proof=ending.proof),
    ]


def cast_list(words: Words, cast: Iterable[Player], winners: Iterable[int] = ()) -> Markup:
    t = words.t

    def line(player: Player) -> Markup:
        role = words.role(player.role)
        if player.dealt is not player.role:
            role = t("mafia.ending.became", first=words.role(player.dealt), last=role)
        facts = [role, *(t(f"roles.attribute.{attribute}.name") for attribute in player.attributes)]
        marks = " 💀" * (not player.alive) + " 🏆" * (player.id in winners)
        return words.seated(player.id) + " · " + listed(t, facts) + marks

    return words.lines(*map(line, cast))


def night_record(words: Words, night: NightRecord) -> Markup:
    t = words.t
    happenings = [
        *([words.tie(night.tie)] if night.tie else []),
        *(_deed(words, deed) for deed in night.deeds),
        *(t(f"mafia.cause.{death.cause}", name=words.name(death.player)) for death in night.deaths),
    ]
    body = words.lines(
        t("mafia.heading.night", number=night.number), *happenings or [t("mafia.ending.quiet")]
    )
    return Markup("<blockquote expandable>{}</blockquote>").format(body)


def play_again(words: Words) -> Keyboard:
    game, label = words.game, words.t.plain("mafia.button.play_again")
    if game.mode is Mode.PUBLIC:
        return [[free_button(label, "quick", style="primary")]]
    # The commitment's start leads everyone who presses to the same private lobby.
    argument = game.commitment[:REMATCH_ID_LENGTH] + Preferences.of(words.room).pack()
    return [[free_button(label, "again", argument, "primary")]]


def _deed(words: Words, deed: Deed) -> Markup:
    done = words.t(f"mafia.deed.{deed.verb}", name=words.name(deed.actor), target=words.name(deed.target))
    return done if deed.outcome is Outcome.DONE else done + " " + words.t(f"mafia.outcome.{deed.outcome}")
