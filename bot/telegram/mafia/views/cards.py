"""What a role can do and how it wins: on a player's card, and for anyone who asks."""

from markupsafe import Markup

from bot.i18n import Translator
from bot.mafia import Briefing, Card, Finding, Mode, Role
from bot.telegram.mafia.views.chances import own_chance
from bot.telegram.mafia.views.phrases import Phrases, lines, listed


def role_ability(t: Translator, role: Role, mode: Mode) -> Markup:
    """Face to face nobody can talk in secret, so some read differently."""
    return t(
        f"table.ability.{role.key}" if mode is Mode.TABLE and role.talks else f"roles.{role.key}.ability"
    )


def _notes(t: Translator, brief: Briefing) -> list[Markup]:
    return [t(f"roles.note.{note}") for note in brief.notes]


def role_goal(t: Translator, role: Role, brief: Briefing) -> Markup:
    if brief.to_the_last:
        return t("roles.rules.to_the_last")
    goal = t(f"roles.{role.key}.goal" if role.faction.neutral else f"roles.goal.{role.faction.id}")
    return Markup(" ").join([goal, *(t(f"roles.goal.unless.{rival}") for rival in brief.rivals)])


def role_explanation(t: Translator, role: Role, mode: Mode, brief: Briefing) -> Markup:
    return lines(
        t, _title(t, role), role_ability(t, role, mode), *_notes(t, brief), role_goal(t, role, brief)
    )


def role_card(phrases: Phrases, card: Card) -> Markup:
    role = phrases.public.scenario.role[card.role]
    explanation = role_explanation(phrases.t, role, phrases.public.mode, phrases.room.views.briefing(role))
    return phrases.lines(explanation, *_particulars(phrases, card))


def brief_card(phrases: Phrases, card: Card) -> Markup:
    """For an alert, which is cut at 200 characters: what only this card can tell comes first."""
    t, role = phrases.t, phrases.public.scenario.role[card.role]
    return phrases.lines(
        _title(t, role),
        *_particulars(phrases, card),
        role_ability(t, role, phrases.public.mode),
        *_notes(t, phrases.room.views.briefing(role)),
    )


def finding_sentence(phrases: Phrases, finding: Finding) -> Markup:
    answer = listed(phrases.t, map(phrases.role, finding.roles)) or phrases.names(finding.players or [None])
    return phrases.t(
        f"mafia.found.{finding.wording}",
        name=phrases.name(finding.target),
        answer=answer,
        other=finding.other_role and phrases.role(finding.other_role),
        count=finding.count,
    )


def _title(t: Translator, role: Role) -> Markup:
    name, side = t(f"roles.{role.key}.name"), t(f"roles.side.{role.faction.side}")
    title = Markup("<b>{}</b> {}").format(name, role.emoji)
    return title if name == side else title + " · " + side


def _particulars(phrases: Phrases, card: Card) -> list[Markup]:
    t = phrases.t
    facts = [own_chance(t, card.chance)] if card.chance else []
    if card.mates:
        one_role = {mate.role for mate in card.mates} == {card.role}
        mates = (
            phrases.name(mate.player)
            + ("" if one_role else " (" + phrases.role(mate.role) + ")")
            + " 💀" * (not phrases.public[mate.player].alive)
            for mate in card.mates
        )
        facts.append(t("mafia.card.mates", names=listed(t, mates)))
    facts += [t(f"mafia.card.{bond.trait}", name=phrases.name(bond.other)) for bond in card.bonds]
    facts += [t("mafia.card.uses", count=left) for left in card.uses.values()]
    return [*facts, *(t(f"roles.attribute.{attribute}.effect") for attribute in card.attributes)]
