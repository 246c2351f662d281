"""Many ten-player games under way, laid straight into the database and the sandbox."""

import random
import secrets
import time
from dataclasses import dataclass
from functools import partial

from bot.hosting.change import RoomChange
from bot.hosting.messages import read_outgoing
from bot.hosting.room import Person, Room
from bot.mafia import Act, Join, Mode, Start, choices, new_game, step
from bot.sandbox import Group, World
from bot.sandbox import Person as Player
from bot.sandbox.methods.sending import send_message
from bot.sandbox.params import Params
from bot.store.database import Database, Transaction
from bot.telegram.delivery.methods import reply_markup
from bot.telegram.mafia.narrator import Narrator

SEATS = 10
LONG_PHASES = {"NIGHT-TIME": 900, "DAY-TIME": 900}
MOST_ACTIONS_SO_FAR = 50


@dataclass
class Table:
    group: Group
    players: list[Player]


async def seat_crowd(world: World, database: Database, games: int, chance: random.Random) -> list[Table]:
    """Joining by updates would take longer than the measurement. Each game starts at another point."""
    tables = []
    for _ in range(games):
        players = [world.person(f"Player {seat}") for seat in range(1, SEATS + 1)]
        tables.append(Table(world.group("Table", players, owner=players[0]), players))
        await database.transact(partial(_lay, world, tables[-1], chance))
    return tables


def _lay(world: World, table: Table, chance: random.Random, tx: Transaction) -> None:
    now, ids = time.time(), [player.id for player in table.players]
    game = new_game(chance.randbytes(32), Mode.GROUP, LONG_PHASES, now)
    for command in [*map(Join, ids), Start(ids[0])]:
        game, _ = step(game, command, now)
    for _ in range(chance.randrange(MOST_ACTIONS_SO_FAR)):
        actor = chance.choice(game.living).id
        if offered := choices(game, actor):
            game, _ = step(game, Act(actor, chance.choice(offered)), now)
    people = {player.id: Person(player.name, "en") for player in table.players}
    room = Room(game, "en", table.group.id, people=people)
    for chat in RoomChange(tx, Narrator(str), secrets.token_bytes(16), room, now, is_new=True).save():
        for message in tx.outbox.waiting(chat, SEATS):
            outgoing = read_outgoing(message.content)
            keyboard = reply_markup(outgoing.keyboard)
            params = Params(chat_id=outgoing.chat_id, text=outgoing.html, parse_mode="HTML")
            params["reply_markup"] = keyboard and vars(keyboard)
            tx.outbox.finish(message, send_message(world, params)["message_id"])
