"""What a role can do and how it wins: on a player's card, and for anyone who asks."""

from markupsafe import Markup

from bot.i18n import Translator
from bot.mafia import Card, Finding, Mode, Role, Rules
from bot.telegram.mafia.views.phrases import Phrases, lines, listed


def role_ability(t: Translator, role: Role, mode: Mode) -> Markup:
    """Face to face nobody can talk in secret, so some read differently."""
    return t(
        f"table.ability.{role.key}" if mode is Mode.TABLE and role.talks else f"roles.{role.key}.ability"
    )


def _goal(t: Translator, role: Role, rules: Rules) -> Markup:
    faction = role.faction
    if faction.to_the_last and rules[faction.to_the_last]:
        return t("roles.rules.to_the_last")
    return t(f"roles.{role.key}.goal" if faction.neutral else f"roles.goal.{faction.id}")


def role_explanation(t: Translator, role: Role, rules: Rules) -> Markup:
    return lines(t, _title(t, role), role_ability(t, role, rules.mode), _goal(t, role, rules))


def role_card(phrases: Phrases, card: Card) -> Markup:
    public = phrases.public
    explanation = role_explanation(phrases.t, public.scenario.role[card.role], public.rules)
    return phrases.lines(explanation, *_particulars(phrases, card))


def brief_card(phrases: Phrases, card: Card) -> Markup:
    """For an alert, which is cut at 200 characters: what only this card can tell comes first."""
    t, role = phrases.t, phrases.public.scenario.role[card.role]
    return phrases.lines(
        _title(t, role), *_particulars(phrases, card), role_ability(t, role, phrases.public.mode)
    )


def finding_sentence(phrases: Phrases, finding: Finding) -> Markup:
    answer = listed(phrases.t, map(phrases.role, finding.roles)) or phrases.names(finding.players or [None])
    return phrases.t(f"mafia.found.{finding.wording}", name=phrases.name(finding.target), answer=answer)


def _title(t: Translator, role: Role) -> Markup:
    return Markup("<b>{}</b> {} · {}").format(
        t(f"roles.{role.key}.name"), role.emoji, t(f"roles.side.{role.faction.side}")
    )


def _particulars(phrases: Phrases, card: Card) -> list[Markup]:
    t, facts = phrases.t, []
    if card.mates:
        one_role = {mate.role for mate in card.mates} == {card.role}
        mates = (
            phrases.name(mate.player) + ("" if one_role else " (" + phrases.role(mate.role) + ")")
            for mate in card.mates
        )
        facts.append(t("mafia.card.mates", names=listed(t, mates)))
    facts += [t(f"mafia.card.{bond.trait}", name=phrases.name(bond.other)) for bond in card.bonds]
    facts += [t("mafia.card.uses", count=left) for left in card.uses.values()]
    return [*facts, *(t(f"roles.attribute.{attribute}.effect") for attribute in card.attributes)]
