"""What everyone knows, sorted for reasoning: the line-up, the claims, and who has stood against whom."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from bot.mafia import Ability, Fate, Learns, PublicView, Role, Saying, Statement


def investigation_of(role: Role) -> Ability | None:
    """Its ability that can tell a friend from a foe, if it has one."""
    telling = (Learns.SUSPICION, Learns.ROLES, Learns.VISITORS, Learns.VISITS)
    return next((ability for ability in role.abilities if ability.learns in telling), None)


class Record:
    def __init__(self, public: PublicView) -> None:
        self.public = public
        self.scenario = public.scenario
        self.players = [seat.id for seat in public.seats]
        self.today = [each for each in public.statements if each.day == public.phase.number]

    # The line-up

    @cached_property
    def lineup(self) -> dict[Role, float]:
        """How many of each role were dealt. Where that is not announced, what the preset would deal."""
        setup, roles = self.public.setup, self.scenario.roles
        if setup and setup.roles:
            return {self.scenario.role[role]: count for role, count in setup.roles.items()}
        seatings = self.scenario.preset(len(self.players))
        expected = {roles[0]: float(len(self.players) - len(seatings))}
        for seating in seatings:
            for role in seating:
                expected[role] = expected.get(role, 0) + 1 / len(seating)
        return expected

    def supply(self, role: Role) -> int:
        """How many may hold it, beside those who have been shown to."""
        setup = self.public.setup
        if setup and setup.roles:
            dealt = setup.roles.get(role.id, 0)
        else:
            dealt = 1 if role.unique else max(1, round(self.lineup.get(role, 0)))
        return dealt + round(self.deluded(role)) - list(self.shown.values()).count(role)

    def deluded(self, role: Role) -> float:
        """How many have been told that they hold it, and do not."""
        return sum(count for dealt, count in self.lineup.items() if dealt.believes == role.id)

    @cached_property
    def hostile_count(self) -> int:
        """Alive or dead. While the game goes on, one at least is alive."""
        setup = self.public.setup
        dealt = round(sum(count for role, count in self.lineup.items() if role.faction.hostile))
        if setup and setup.sides and not setup.roles:
            sides = {each.side for each in self.scenario.factions if each.hostile and not each.neutral}
            dealt = sum(count for side, count in setup.sides.items() if side in sides)
        return max(dealt, 1 + sum(role.faction.hostile for role in self.shown.values()))

    @cached_property
    def has_one_enemy(self) -> bool:
        return len({role.faction for role in self.lineup if role.faction.hostile}) == 1

    # Hard facts

    @cached_property
    def shown(self) -> dict[int, Role]:
        told = ((seat.id, seat.obituary.role) for seat in self.public.seats if seat.obituary)
        living = ((seat.id, seat.shown) for seat in self.public.seats)
        return {player: self.scenario.role[role] for player, role in (*living, *told) if role}

    @cached_property
    def known(self) -> dict[int, bool]:
        """Whether they are hostile, for those whose role or mark has settled it."""
        marked = {seat.id: mark.trust < 0 for seat in self.public.seats for mark in seat.marks if mark.trust}
        return marked | {player: role.faction.hostile for player, role in self.shown.items()}

    @cached_property
    def victims(self) -> dict[int, int]:
        """Those killed in the night, each with its number."""
        return {
            seat.id: seat.died_on or 0
            for seat in self.public.seats
            if seat.obituary and seat.obituary.fate is Fate.KILLED
        }

    # What was said and voted

    @cached_property
    def claims(self) -> dict[int, Role]:
        """Each player's latest."""
        return {each.speaker: self.scenario.role[each.role] for each in self._claims if each.role}

    def claimants(self, role: Role) -> list[int]:
        """Those who have not been shown."""
        return [player for player, own in self.claims.items() if own is role and player not in self.shown]

    @cached_property
    def reports(self) -> list[Statement]:
        """Findings told by those who claim a role that has any. Repeating one adds nothing."""
        told = {each.gist: each for each in self.public.statements if each.is_report}
        return [
            each
            for each in told.values()
            if each.speaker in self.claims and investigation_of(self.claims[each.speaker])
        ]

    @cached_property
    def liars(self) -> set[int]:
        """Those whose own words cannot all be true. Hiding behind the plain role at first is no lie."""
        plain = self.scenario.roles[0].id
        powers = {(each.speaker, each.role) for each in self._claims if each.role != plain}
        checks = Counter(each.speaker for each in self.reports)
        verdicts = Counter((each.speaker, each.target) for each in self.reports)
        return (
            {player for player, role in powers if role != self.claims[player].id}
            | {
                player
                for player, role in self.claims.items()
                if self.supply(role) < 1 and player not in self.shown
            }
            | {player for player, count in checks.items() if count > self.public.phase.number + 1}
            | {player for (player, _), count in verdicts.items() if count > 1}
        )

    @cached_property
    def voted_against(self) -> set[tuple[int, int]]:
        return {(vote.voter, vote.target) for vote in self.public.votes if vote.against}

    @cached_property
    def opposed(self) -> set[tuple[int, int]]:
        """Who has voted against or accused whom, however often."""
        return self.voted_against | _pairs(self.public.statements, Saying.ACCUSE)

    @cached_property
    def motives(self) -> set[tuple[int, int]]:
        """Each night's victim, with whomever they stood against on their last day."""
        votes = ((vote.voter, vote.target, vote.day) for vote in self.public.votes if vote.against)
        accusations = (
            (each.speaker, each.target, each.day)
            for each in self.public.statements
            if each.saying is Saying.ACCUSE
        )
        return {
            (victim, suspect)
            for victim, suspect, day in (*votes, *accusations)
            if suspect and self.victims.get(victim) == day + 1
        }

    @cached_property
    def hasty(self) -> set[int]:
        """Those who have opened a day's vote against someone whom nobody accused, and have never spoken."""
        statements = self.public.statements
        accused = {(each.day, each.target) for each in statements if each.saying is Saying.ACCUSE}
        first = {vote.day: vote for vote in reversed(self.public.votes) if vote.against}
        openers = {vote.voter for day, vote in first.items() if (day, vote.target) not in accused}
        return openers - {each.speaker for each in statements}

    @cached_property
    def backed(self) -> set[tuple[int, int]]:
        """Who has voted to spare or vouched for whom, and never opposed them."""
        spared = {(vote.voter, vote.target) for vote in self.public.votes if not vote.against}
        return (spared | _pairs(self.public.statements, Saying.VOUCH)) - self.opposed

    @cached_property
    def accused_today(self) -> set[tuple[int, int]]:
        """Each player's latest accusation alone, so that talking more weighs no more."""
        latest = {each.speaker: each.target for each in self.today if each.saying is Saying.ACCUSE}
        return {
            (speaker, target)
            for speaker, target in latest.items()
            if target and speaker in self.public.living
        }

    @cached_property
    def _claims(self) -> list[Statement]:
        return [each for each in self.public.statements if each.saying is Saying.CLAIM]


def _pairs(statements: Iterable[Statement], saying: Saying) -> set[tuple[int, int]]:
    return {(each.speaker, each.target) for each in statements if each.saying is saying and each.target}
