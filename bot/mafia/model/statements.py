"""What players say on the record, and how they have voted. Free text is never kept."""

from enum import StrEnum, auto

from msgspec import Struct


class Saying(StrEnum):
    CLAIM = auto()  # to have `role`
    ACCUSE = auto()
    VOUCH = auto()
    ASK = auto()
    DEFEND = auto()  # oneself, against `target` if there is one
    DEMUR = auto()  # has nothing to offer, or will not tell `target`
    PROPOSE = auto()  # to one's team at night: whom to attack


class Ground(StrEnum):
    """The reason that a statement gives, true or not. "They" are its subject."""

    FINDING = auto()  # the speaker investigated them
    SIGHTING = auto()  # the speaker saw them visit `other`, who died that night
    CONVICTION = auto()  # the speaker is sure, and may not say why
    REPORT = auto()  # `other` says that they investigated them
    OWN_ROLE = auto()  # they claim the speaker's `role`
    CLASH = auto()  # they and `other` claim the same `role`
    LONE_CLAIM = auto()  # nobody contests their claim of `role`
    LIE = auto()  # their claim has changed, or cannot be true
    FALSE_REPORT = auto()  # what they reported of `other` is untrue
    SHIELDED = auto()  # they stood up for `other`, who is hostile
    HOUNDED = auto()  # they voted against `other`, who was innocent
    EXPOSED = auto()  # they voted against `other`, who is hostile
    MOTIVE = auto()  # `other` suspected them, and was killed
    PAIR = auto()  # they keep siding with `other`
    PUSHING = auto()  # they are after the speaker, or the speaker's team
    HASTE = auto()  # they vote and give no reason
    SILENCE = auto()
    ELIMINATION = auto()  # the others look better
    AGREEMENT = auto()  # with `other`
    TRUST = auto()  # the town trusts them
    PARTING = auto()  # the speaker is out


class Statement(Struct, frozen=True, omit_defaults=True):
    speaker: int
    saying: Saying
    target: int | None = None
    role: str | None = None
    ground: Ground | None = None
    other: int | None = None
    day: int = 0
    serial: int = 0
    """The rules fill in the number of the day and the phase's serial."""

    @property
    def gist(self) -> tuple[object, ...]:
        """The same for two statements of which the second adds nothing."""
        claimed = self.role if self.saying is Saying.CLAIM else None
        return self.speaker, self.saying, self.target, claimed, self.is_report

    @property
    def is_report(self) -> bool:
        return self.ground in (Ground.FINDING, Ground.SIGHTING)


class Vote(Struct, frozen=True, array_like=True):
    """An open vote to put `target` out or, if not `against`, to spare them."""

    voter: int
    target: int
    against: bool
    day: int
    serial: int
