"""The tables by which version 0.1.0 numbered things. Proofs and buttons in chats rely on them: never edit."""

TOWN_ROLES = (
    *("citizen", "doctor", "bodyguard", "detective", "inspector", "lookout", "tracker", "escort"),
    *("jailor", "vigilante", "mayor", "mason", "miller"),
)
ROLES = (
    *TOWN_ROLES,
    *("mafioso", "godfather", "consigliere", "consort", "framer", "blackmailer", "kidnapper", "infiltrator"),
    *("cult_leader", "cultist", "serial_killer", "witch", "jester", "executioner", "survivor"),
)
ATTRIBUTES = ("bulletproof", "lovers", "double_vote")


def holders_of(attribute: str) -> int:
    return 2 if attribute == "lovers" else 1


def fixed_rules(scenario: str) -> dict[str, int | None]:
    """A game that was begun under that version ends by its rules."""
    return {"comeback_seconds": 60 if scenario == "town" else None, "masks_fast_nights": False}
