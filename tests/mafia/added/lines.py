"""The added scenario's catalogue lines, in English."""

LINES = {
    "mafia.value.SCENARIO.depot": "Depot",
    "roles.rules.depot.idea": "Two gangs are at war over the bus depot.",
    "roles.rules.depot.night": "The night goes: block, redirect, protect, kill, revive, investigate.",
    "roles.rules.depot.winning": "Be the last side standing.",
    # Bus Driver
    "roles.bus_driver.name": "Bus Driver",
    "roles.bus_driver.ability": "Each night, swap two players: what is aimed at one reaches the other.",
    "mafia.prompt.swap": "Which two do you swap tonight?",
    "mafia.deed.swap": "{name} swaps: {target}",
    # Reviver
    "roles.reviver.name": "Reviver",
    "roles.reviver.ability": "Once, at night, bring back one of the dead.",
    "mafia.prompt.revive": "Whom do you bring back tonight?",
    "mafia.deed.revive": "{name} revives: {target}",
    # Hunter
    "roles.hunter.name": "Hunter",
    "roles.hunter.ability": "When you die, you may shoot someone.",
    # Assassin
    "roles.assassin.name": "Assassin",
    "roles.assassin.ability": "Each night, name a player and their role to kill them. Once, just stab.",
    "mafia.choice.stab": "Stab",
    "mafia.choice.guess": "Guess",
    "mafia.prompt.guess": "Whose role do you guess tonight?",
    "mafia.deed.guess": "{name} guesses: {target}",
    "mafia.cause.guessed": "{name}: found out",
    # A second team
    "roles.rival.name": "Rival",
    "roles.rival.ability": "Each night your gang votes on one kill.",
    "roles.side.rivals": "Rivals",
    "roles.goal.rivals": "You win when you are as many as the rest.",
    "roles.goal.unless.mafia": "But not while a mafioso lives.",
    "roles.goal.unless.rivals": "But not while a rival lives.",
    "mafia.ending.rivals": "<b>Rivals win</b>",
    "mafia.talk.line.rivals": "<b>{name}</b> (rivals): {text}",
    "table.wake.rivals": "Rivals, open your eyes.",
    "table.sleep.rivals": "Rivals, close your eyes.",
}
