"""What an ability or a phase announces. Its sentence may name any of the facts that come with it."""

from markupsafe import Markup

from bot.mafia import Target, events
from bot.telegram.mafia.views.phrases import Phrases, listed


def announcement(phrases: Phrases, event: events.Announced) -> Markup:
    t = phrases.t

    def counted(what: Target, count: int) -> Markup:
        label = phrases.name(what) if isinstance(what, int) else t(what)
        return Markup("{} {}").format(label, t.number(count))

    sentence = t(
        f"mafia.news.{event.news}",
        name=phrases.name(event.player),
        names=phrases.names(event.others),
        roles=listed(t, map(phrases.role, event.roles)),
        terms=listed(t, map(t, event.terms)),
        counts=listed(t, (counted(*each) for each in event.counts)),
    )
    return phrases.lines(sentence, *phrases.tally(event.tally), *map(phrases.obituary, event.deaths))
