"""What a role can do and how it wins: on a player's card, and for anyone who asks."""

from markupsafe import Markup

from bot.i18n import Translator
from bot.mafia.knowledge import Card
from bot.mafia.options import Mode, Rules
from bot.mafia.roles import ROLES, Role, Side, Verb
from bot.mafia.state import Finding
from bot.telegram.mafia.views.words import Words, lines, listed, role_label

# Face to face nobody can talk in secret, so these read differently.
_TALKERS = (Role.MAFIOSO, Role.JAILOR, Role.CULT_LEADER, Role.CULTIST)


def role_ability(t: Translator, role: Role, mode: Mode) -> Markup:
    return t(f"table.ability.{role}" if mode is Mode.TABLE and role in _TALKERS else f"roles.{role}.ability")


def _goal(t: Translator, role: Role, rules: Rules) -> Markup:
    side = ROLES[role].side
    if side is Side.MAFIA and rules.mafia_state:
        return t("roles.rules.to_the_last")
    return t(f"roles.{role}.goal" if side is Side.NEUTRAL else f"roles.goal.{side}")


def role_explanation(t: Translator, role: Role, mode: Mode, rules: Rules) -> Markup:
    return lines(t, _title(t, role), role_ability(t, role, mode), _goal(t, role, rules))


def role_card(words: Words, card: Card) -> Markup:
    game = words.game
    return words.lines(
        role_explanation(words.t, card.role, game.mode, game.rules), *_particulars(words, card)
    )


def brief_card(words: Words, card: Card) -> Markup:
    """For an alert, which is cut at 200 characters: what only this card can tell comes first."""
    t = words.t
    return words.lines(
        _title(t, card.role), *_particulars(words, card), role_ability(t, card.role, words.game.mode)
    )


def finding_sentence(words: Words, finding: Finding) -> Markup:
    t, name = words.t, words.name(finding.target)
    if finding.verb is Verb.CHECK:
        look = "suspicious" if finding.suspicious else "innocent"
        return t(f"mafia.found.{words.game.rules.scenario}.{look}", name=name)
    answer = listed(t, (role_label(t, role) for role in finding.roles)) or words.names(
        finding.players or [None]
    )
    return t(f"mafia.found.{finding.verb}", name=name, answer=answer)


def _title(t: Translator, role: Role) -> Markup:
    spec = ROLES[role]
    return Markup("<b>{}</b> {} · {}").format(
        t(f"roles.{role}.name"), spec.emoji, t(f"roles.side.{spec.side}")
    )


def _particulars(words: Words, card: Card) -> list[Markup]:
    t, facts = words.t, []
    if card.mates:
        one_role = {mate.role for mate in card.mates} == {card.role}
        mates = (
            words.name(mate.player) + ("" if one_role else " (" + words.role(mate.role) + ")")
            for mate in card.mates
        )
        facts.append(t("mafia.card.mates", names=listed(t, mates)))
    if card.target is not None:
        facts.append(t("mafia.card.target", name=words.name(card.target)))
    if card.lover is not None:
        facts.append(t("mafia.card.lover", name=words.name(card.lover)))
    if card.uses is not None:
        facts.append(t("mafia.card.uses", count=card.uses))
    return [*facts, *(t(f"roles.attribute.{attribute}.effect") for attribute in card.attributes)]
