"""What each event says to its audience. Events that the screens already show say nothing."""

from typing import assert_never

from markupsafe import Markup

from bot.mafia import events
from bot.mafia.commands import Departure
from bot.mafia.options import Mode
from bot.mafia.roles import Side
from bot.mafia.state import Closure
from bot.mafia.views import seat_view
from bot.telegram.mafia.views.cards import finding_sentence, role_card
from bot.telegram.mafia.views.ending import cast_list, ending_paragraphs, night_record
from bot.telegram.mafia.views.words import Words, moment


def paragraphs(words: Words, event: events.Event) -> list[Markup]:
    if isinstance(event, events.Ended):
        return ending_paragraphs(words, event.ending)
    incoming = _say(words, event)
    return [incoming] if incoming else []


def _say(words: Words, event: events.Event) -> Markup | None:
    t, name = words.t, words.name
    match event:
        case events.Departed():
            return _departure(words, event)
        case events.HostChanged(player):
            return t("mafia.news.host", name=name(player))
        case events.ComputersOffered():
            return t("mafia.news.computers_offered")
        case events.WentAway(player, until):
            return t("mafia.news.away", name=name(player), time=moment(until))
        case events.CameBack(player):
            return t("mafia.news.back", name=name(player))
        case events.MotionBacked(player, target, votes, needed):
            key = "mafia.news.motion_restart" if target is None else "mafia.news.motion_remove"
            return t(key, name=name(player), target=name(target), votes=votes, needed=needed)
        case events.Started(setup):
            where = t("mafia.news.roles_in_private") if words.game.mode is Mode.GROUP else None
            return words.lines(t("mafia.news.started"), words.announcement(setup), where)
        case events.Extended():
            return t("mafia.news.extended")
        case events.Overdue():
            return t("mafia.board.overdue")
        case events.MayorRevealed(player):
            return t("mafia.news.mayor", name=name(player))
        case events.TieBroken(tie):
            return words.tie(tie)
        case events.VerdictReached(accused, guilty, tally):
            verdict = t("mafia.news.guilty" if guilty else "mafia.news.acquitted", name=name(accused))
            return words.lines(verdict, *words.tally(tally))
        case events.Dusk(_, how, deaths, tally):
            return words.lines(t(f"mafia.dusk.{how}"), *words.tally(tally), *map(words.obituary, deaths))
        case events.Dawn():
            return _dawn(words, event)
        case events.Closed(reason, cast):
            before_deal = reason is Closure.RESTARTED and not cast
            return (
                None
                if before_deal
                else words.lines(t(f"mafia.closed.{reason}"), cast_list(words, cast) or None)
            )
        case events.RoleDealt(_, card):
            return role_card(words, card)
        case events.RoleChanged(_, card):
            return words.lines(role_card(words, card), "", t("mafia.news.role_changed"))
        case events.Found(_, finding):
            return finding_sentence(words, finding)
        case events.Notified(_, notice):
            return t(f"mafia.notice.{notice}")
        case events.Captured(_, prisoner):
            return t("mafia.news.captured", name=name(prisoner))
        case events.Died(player):
            may_wish = seat_view(words.game, player).may_wish
            sideless = words.game[player].spec.side is Side.NEUTRAL
            died = t("mafia.news.died_alone" if sideless else "mafia.news.died")
            return words.lines(died, t("mafia.news.may_wish") if may_wish else None)
        case events.Recruited(player):
            return t("mafia.news.recruited", name=name(player))
        case events.NightReported(record):
            return night_record(words, record)
        case (
            events.Joined()
            | events.OptionSet()
            | events.SetupChanged()
            | events.CountdownChanged()
            | events.PhaseBegan()
            | events.LastCall()
            | events.Chose()
            | events.WishGranted()
            | events.Ended()
        ):
            return None
        case _:
            assert_never(event)


def _departure(words: Words, event: events.Departed) -> Markup | None:
    if event.reason is Departure.LEFT and not event.deaths:
        return None
    own = [death.role for death in event.deaths if death.player == event.player and death.role]
    return words.lines(
        words.t(f"mafia.departed.{event.reason}", name=words.name(event.player)),
        *(words.t("mafia.fate.role", role=words.role(role)) for role in own),
        *(words.obituary(death) for death in event.deaths if death.player != event.player),
    )


def _dawn(words: Words, dawn: events.Dawn) -> Markup:
    t = words.t
    return words.lines(
        t("mafia.dawn.deaths" if dawn.deaths else "mafia.dawn.quiet"),
        *map(words.obituary, dawn.deaths),
        t("mafia.dawn.silenced", names=words.names(dawn.silenced)) if dawn.silenced else None,
        None if dawn.mafia_alive is None else t("mafia.dawn.mafia_alive", count=dawn.mafia_alive),
    )
