"""What each event says to its audience. Events that the screens already show say nothing."""

from typing import assert_never

from markupsafe import Markup

from bot.mafia import Announcement, Closure, Departure, Mode, events
from bot.telegram.mafia.views.announcements import announcement
from bot.telegram.mafia.views.cards import finding_sentence, role_card
from bot.telegram.mafia.views.chances import chance_table
from bot.telegram.mafia.views.ending import cast_list, ending_paragraphs, night_record
from bot.telegram.mafia.views.phrases import Phrases, moment
from bot.telegram.mafia.views.tellings import moment_of, telling


def paragraphs(phrases: Phrases, event: events.Event) -> list[Markup]:
    if isinstance(event, events.Ended):
        return ending_paragraphs(phrases, event.ending)
    if isinstance(event, events.Dawn) and event.chances and not phrases.public.ending:
        return [_dawn(phrases, event), chance_table(phrases.t, event.chances)]
    said = _say(phrases, event)
    return [said] if said else []


def _deal(phrases: Phrases, setup: Announcement) -> Markup:
    where = phrases.t("mafia.news.roles_in_private") if phrases.public.mode is Mode.GROUP else None
    return phrases.lines(phrases.t("mafia.news.started"), phrases.announcement(setup), where)


def _say(phrases: Phrases, event: events.Event) -> Markup | None:
    t, name = phrases.t, phrases.name
    match event:
        case events.Departed():
            return _departure(phrases, event)
        case events.HostChanged(player):
            return t("mafia.news.host", name=name(player))
        case events.ComputersOffered():
            return t("mafia.news.computers_offered")
        case events.WentAway(player, until):
            return t("mafia.news.away", name=name(player), time=moment(until))
        case events.CameBack(player):
            return t("mafia.news.back", name=name(player))
        case events.MotionBacked(player, target, votes, needed, stops):
            calling_off = "lobby.stop.motion" if stops else "mafia.news.motion_restart"
            key = calling_off if target is None else "mafia.news.motion_remove"
            return t(key, name=name(player), target=name(target), votes=votes, needed=needed)
        case events.Started(setup):
            return _deal(phrases, setup)
        case events.Extended():
            return t("mafia.news.extended")
        case events.Overdue():
            return t("mafia.board.overdue")
        case events.Announced():
            return announcement(phrases, event)
        case events.TieBroken(tie):
            return phrases.tie(tie)
        case events.VerdictReached(accused, guilty, tally):
            verdict = t("mafia.news.guilty" if guilty else "mafia.news.acquitted", name=name(accused))
            return phrases.lines(verdict, telling(phrases, moment_of(event)), *phrases.tally(tally))
        case events.Dusk(_, how, deaths, tally):
            return phrases.lines(
                t(f"mafia.dusk.{how}"),
                telling(phrases, moment_of(event)),
                *phrases.tally(tally),
                *map(phrases.obituary, deaths),
            )
        case events.Dawn():
            return _dawn(phrases, event)
        case events.Closed(reason, cast):
            before_deal = reason is Closure.RESTARTED and not cast
            return (
                None
                if before_deal
                else phrases.lines(t(f"mafia.closed.{reason}"), cast_list(phrases, cast) or None)
            )
        case events.RoleDealt(_, card):
            return role_card(phrases, card)
        case events.RoleChanged(_, card):
            return phrases.lines(role_card(phrases, card), "", t("mafia.news.role_changed"))
        case events.Found(_, finding):
            return finding_sentence(phrases, finding)
        case events.Notified(_, notice, about):
            return t(f"mafia.notice.{notice.id}", name=name(about))
        case events.Died(player):
            seat = phrases.room.views.seat(player)
            sideless = phrases.public.scenario.role[seat.card.role].faction.neutral
            died = t("mafia.news.died_alone" if sideless else "mafia.news.died")
            if seat.may_return:
                died = phrases.lines(t("mafia.news.died_for_now"), t("mafia.news.may_return"))
            return phrases.lines(died, t("pace.words.invite") if seat.may_wish else None)
        case events.NightReported(record):
            return night_record(phrases, record)
        case (
            events.Joined()
            | events.OptionSet()
            | events.SetupChanged()
            | events.CountdownChanged()
            | events.PhaseBegan()
            | events.LastCall()
            | events.Chose()
            | events.Said()
            | events.WishGranted()
            | events.Ended()
        ):
            return None
        case _:
            assert_never(event)


def _departure(phrases: Phrases, event: events.Departed) -> Markup | None:
    if event.reason is Departure.LEFT and not event.deaths:
        return None
    own = [death.role for death in event.deaths if death.player == event.player and death.role]
    return phrases.lines(
        phrases.t(f"mafia.departed.{event.reason}", name=phrases.name(event.player)),
        *(phrases.t("mafia.fate.role", role=phrases.role(role)) for role in own),
        *(phrases.obituary(death) for death in event.deaths if death.player != event.player),
    )


def _dawn(phrases: Phrases, dawn: events.Dawn) -> Markup:
    t = phrases.t
    return phrases.lines(
        t("theatre.dawn"),
        telling(phrases, moment_of(dawn)),
        *([*map(phrases.obituary, dawn.deaths)] or [t("theatre.nobody_died")]),
        *(t("mafia.dawn.revived", name=phrases.name(player)) for player in dawn.revived),
        t("mafia.dawn.silenced", names=phrases.names(dawn.silenced)) if dawn.silenced else None,
        None if dawn.mafia_alive is None else t("mafia.dawn.mafia_alive", count=dawn.mafia_alive),
    )
