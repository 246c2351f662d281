"""All that one expert has to go on at one look: its two views, what it makes of them, and its dice."""

import hashlib
from functools import cached_property

from bot.mafia import PublicView, Purpose, SeatView
from bot.players.expert.belief import Beliefs, Chances
from bot.players.suspicion import friends

_GUT = 6
"""How far a seat's feeling about a player may stray from the odds. A town of one mind would seldom lose."""
_LOOKS_LIKE_AN_ALLY = 0.6


class Mind:
    def __init__(self, public: PublicView, seat: SeatView, beliefs: Beliefs, look: int, secret: int) -> None:
        """`public` may hold later votes than `beliefs`. `secret` is the seat's own for the whole game."""
        self.public = public
        self.seat = seat
        self.beliefs = beliefs
        self.record = beliefs.record
        self.look = look
        self.me = seat.player
        self.role = public.scenario.role[seat.card.role]
        self._secret = secret

    def luck(self, *matter: object) -> float:
        """From 0 up to 1, and the same all day for one matter, so that it does not waver between looks."""
        label = repr((self._secret, self.public.phase.half, matter)).encode()
        return int.from_bytes(hashlib.blake2b(label, digest_size=4).digest()) / 2**32

    @cached_property
    def evil(self) -> bool:
        """It plays against the town: as a hostile role, or as one that shares an enemy's win."""
        if chance := self.seat.card.chance:
            return 2 * chance.wolf > chance.worlds
        return self.role.faction.hostile or any(trait.favours_evil for trait in self.role.passives)

    @cached_property
    def friends(self) -> set[int | None]:
        """Those whom it would not see put out."""
        known = friends(self.public, self.seat)
        if self.evil and not self.role.faction.hostile:
            return known | {player for player, chance in self.chances.items() if chance > _LOOKS_LIKE_AN_ALLY}
        return known if self.evil else known - {mate.player for mate in self.seat.card.mates}

    @cached_property
    def foes(self) -> set[int | None]:
        """Those whom its card tells it to have put out."""
        return {
            bond.other for bond in self.seat.card.bonds if self.public.scenario.trait[bond.trait].trust < 0
        }

    @cached_property
    def chances(self) -> Chances:
        """That each player is hostile. An evil seat takes an innocent's view, to talk and vote like one."""
        return self.beliefs.if_innocent(self.me) if self.evil else self.beliefs.of_seat(self.seat)

    @cached_property
    def others(self) -> list[int]:
        return [player for player in self.public.living if player != self.me]

    @cached_property
    def typical(self) -> float:
        """The mean chance among the others who are alive."""
        return sum(self.chances[player] for player in self.others) / max(1, len(self.others))

    def suspicion(self, player: int) -> float:
        """The chance, with a gut feeling of the day that settles near ties differently for each seat."""
        chance = self.chances[player]
        return (
            (player in self.foes) + chance + _GUT * chance * (1 - chance) * (self.luck("gut", player) - 0.5)
        )

    def backers(self, target: int) -> set[int]:
        """Those whose vote now stands against this player."""
        ability = self.public.scenario.ability
        return {
            voter
            for count in self.public.tally
            if target in count.choice.targets and ability[count.choice.ability].purpose is Purpose.ACCUSE
            for voter in count.voters
        }
