"""The added scenario's catalogue lines, in English."""

LINES = {
    "mafia.value.SCENARIO.depot": "Depot",
    "roles.rules.depot.idea": "Two gangs are at war over the bus depot.",
    "roles.rules.depot.night": "The night goes: block, redirect, protect, kill, revive, investigate.",
    "roles.rules.depot.winning": "Be the last side standing.",
    # Assassin
    "roles.assassin.name": "Assassin",
    "roles.assassin.ability": "Each night, name a player and their role to kill them. Once, just stab.",
    "mafia.choice.stab": "Stab",
    "mafia.choice.guess": "Guess",
    "mafia.prompt.guess": "Whose role do you guess tonight?",
    "mafia.deed.guess": "{name} guesses: {target}",
    "mafia.cause.guessed": "{name}: found out",
}
