"""Who has won. The classic scenario's rules are these with only town and mafia present."""

from collections import Counter
from collections.abc import Sequence

from bot.mafia.options import Mode, Rules
from bot.mafia.roles import ROLES, Role, Winner
from bot.mafia.state import Cause, Game, PhaseKind, Player

_PRIORITY = (Winner.SERIAL_KILLER, Winner.MAFIA, Winner.CULT)
_QUIET_NIGHTS = 3


def _camps(living: Sequence[Role]) -> Counter[Winner]:
    return Counter(camp for role in living if (camp := ROLES[role].camp))


def _barred(winner: Winner | None, living: Sequence[Role], rules: Rules) -> bool:
    return winner is Winner.MAFIA and rules.mafia_state and _camps(living)[winner] < len(living)


def _first_that_holds(living: Sequence[Role]) -> Winner | None:
    camps = _camps(living)
    if len(camps) <= 1:
        return next(iter(camps), Winner.DRAW)
    if not camps[Winner.SERIAL_KILLER]:
        if camps[Winner.MAFIA] >= camps[Winner.TOWN] + camps[Winner.CULT]:
            return Winner.MAFIA
        if 2 * camps[Winner.CULT] > len(living):
            return Winner.CULT
    if len(living) == 2:
        return next(camp for camp in _PRIORITY if camps[camp])
    return None


def decide(living: Sequence[Role], rules: Rules) -> Winner | None:
    winner = _first_that_holds(living)
    return None if _barred(winner, living, rules) else winner


def stalemate(game: Game) -> Winner | None:
    """Asked as a night or a day ends."""
    quiet_halves = game.phase.half - game.last_loss
    if not game.rules.largest_side_wins:
        return Winner.DRAW if quiet_halves >= 2 * _QUIET_NIGHTS else None
    if game.mode is Mode.TABLE or game.phase.kind is not PhaseKind.NIGHT:
        return None
    if (quiet_halves + 1) // 2 < _QUIET_NIGHTS:
        return None
    living = [player.role for player in game.living]
    (largest, size), *others = _camps(living).most_common()
    level = any(other == size for _, other in others)
    return Winner.DRAW if level or _barred(largest, living, game.rules) else largest


def _stayed(player: Player) -> bool:
    """The dead share a win; those who walked out alive do not."""
    return player.death is None or player.death.cause not in (Cause.LEFT, Cause.REMOVED)


def winners(game: Game, winner: Winner) -> tuple[int, ...]:
    return tuple(player.id for player in game.players if player.spec.camp is winner and _stayed(player))


def co_winners(game: Game, winner: Winner) -> tuple[int, ...]:
    town_lost = winner not in (Winner.TOWN, Winner.DRAW)
    return tuple(
        player.id
        for player in game.players
        if player.spec.camp is not winner
        and _stayed(player)
        and (
            player.fulfilled
            or (player.role is Role.SURVIVOR and player.alive)
            or (player.role is Role.WITCH and town_lost)
        )
    )
