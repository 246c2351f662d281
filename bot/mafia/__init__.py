"""The rules of Mafia as a pure function, with no clock, input, output or wording.

new_game(seed, mode, options, now, lineup=Lineup()) -> Game
step(game, command, now) -> (Game, list[Event]), or raises Refused
next_due(game) -> float | None;  due(game, now) -> Tick | None
choices(game, player), chosen(game, player) -> tuple[Choice, ...]
public_view(game) -> PublicView;  seat_view(game, player) -> SeatView
recipients(game, audience) -> the ids of the people in it
setup(game) -> Setup(counts, preset, slots, attributes, roles, fault: Refused | None)
channel(game, player) -> Channel(kind, listeners, unnamed);  should_delete(game, player) -> bool
wake_order(game) -> Call(role, team, awake, verb, actor), ...;  signals(game);  speaking_order(game)
"""
