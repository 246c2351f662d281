"""The end of a game: who won, who was who, what happened each night, and the proof."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.hosting.rematches import rematch_token
from bot.hosting.talk import AFTER_GAME_MINUTES, talks_on
from bot.mafia import DRAW, Deed, Ending, Mode, NightRecord, Outcome, Player
from bot.telegram.mafia.buttons import free_button
from bot.telegram.mafia.views.packing import folded
from bot.telegram.mafia.views.phrases import Phrases, listed
from bot.telegram.mafia.views.protocol import protocol
from bot.telegram.mafia.views.score import score_at_ending
from bot.telegram.mafia.views.tellings import ending_moment, telling


def ending_paragraphs(phrases: Phrases, ending: Ending) -> list[Markup]:
    t = phrases.t
    # A solo game has no lobby, and so has shown no seal.
    proof = "mafia.ending.unsealed_proof" if phrases.room.solo else "mafia.ending.proof"
    return [
        phrases.lines(
            t(f"mafia.ending.{ending.winner}"),
            telling(phrases, ending_moment(ending.winner)),
            t("mafia.ending.co_winners", names=phrases.names(ending.co_winners))
            if ending.co_winners
            else None,
            t("mafia.ending.seers", names=phrases.names(ending.seers)) if ending.seers else None,
        ),
        cast_list(phrases, ending.cast, {*ending.winners, *ending.co_winners}),
        *([protocol(phrases, ending)] if ending.protocol else _nights(phrases, ending.nights)),
        *filter(None, [score_at_ending(phrases, ending)]),
        folded(t(proof, proof=ending.proof)),
        *[t("pace.after_game.open", minutes=AFTER_GAME_MINUTES)] * talks_on(phrases.room),
    ]


def result_line(phrases: Phrases, ending: Ending) -> Markup:
    """For the ending's foot, where a phone opens, since the headline is a screen further up."""
    t, winner = phrases.t, ending.winner
    if winner == DRAW:
        return t("theatre.no_winner")
    side = f"roles.side.{winner}"
    return t("theatre.winner", winner=t(side if t.knows(side) else f"roles.{winner}.name"))


def cast_list(phrases: Phrases, cast: Iterable[Player], winners: Iterable[int] = ()) -> Markup:
    t = phrases.t

    def line(player: Player) -> Markup:
        role = phrases.role(player.role)
        if player.dealt != player.role:
            role = t("mafia.ending.became", first=phrases.role(player.dealt), last=role)
        facts = [role, *(t(f"roles.attribute.{attribute}.name") for attribute in player.attributes)]
        marks = " 💀" * (not player.alive) + " 🏆" * (player.id in winners)
        return phrases.seated(player.id) + " · " + listed(t, facts) + marks

    return phrases.lines(*map(line, cast))


def night_record(phrases: Phrases, night: NightRecord) -> Markup:
    return folded(_night(phrases, night))


def _nights(phrases: Phrases, nights: Iterable[NightRecord]) -> list[Markup]:
    """In one fold, so that the result stays on a phone's screen."""
    told = [line for night in nights for line in ("", _night(phrases, night))]
    return [folded(phrases.lines(*told[1:]))] if told else []


def _night(phrases: Phrases, night: NightRecord) -> Markup:
    t = phrases.t
    happenings = [
        *map(phrases.tie, night.ties),
        *(_deed(phrases, deed) for deed in night.deeds),
        *(t(f"mafia.cause.{death.cause}", name=phrases.name(death.player)) for death in night.deaths),
        *(t("mafia.dawn.revived", name=phrases.name(player)) for player in night.revived),
    ]
    return phrases.lines(
        t("mafia.heading.night", number=night.number), *happenings or [t("mafia.ending.quiet")]
    )


def play_again(phrases: Phrases) -> Keyboard:
    public, label = phrases.public, phrases.t.plain("mafia.button.play_again")
    if public.mode is Mode.PUBLIC:
        return [[free_button(label, "quick", style="primary")]]
    return [[free_button(label, "again", rematch_token(phrases.room), "primary")]]


def _deed(phrases: Phrases, deed: Deed) -> Markup:
    ability = phrases.public.scenario.ability[deed.ability]
    target = phrases.targets(ability, deed.aimed)
    if deed.reached != deed.aimed:
        target = phrases.t("mafia.ending.became", first=target, last=phrases.targets(ability, deed.reached))
    done = phrases.t(f"mafia.deed.{ability.key}", name=phrases.name(deed.actor), target=target)
    return done if deed.outcome is Outcome.DONE else done + " " + phrases.t(f"mafia.outcome.{deed.outcome}")
