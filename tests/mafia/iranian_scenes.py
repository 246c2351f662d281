"""Short words for playing the Iranian scenarios, whose days have many phases."""

from msgspec import json

from bot.mafia.engine.offers import choices
from bot.mafia.engine.views import moderator_view, public_view
from bot.mafia.model.commands import Counted, Proceed, Touch
from bot.mafia.model.events import Announced
from bot.mafia.model.state import Game
from tests.mafia.scenes import Scene, choice


class Evening(Scene):
    """No card is drawn unless a test lays one, or turns them on."""

    def __init__(self, scenario, roles, citizens=6, cards=0, **options):
        super().__init__(roles, citizens, scenario, cards=cards, **options)

    def do(self, command):
        """Each command meets a game that was saved and loaded, as after a restart."""
        self.game = json.decode(json.encode(self.game), type=Game)
        return super().do(command)

    def pass_phase(self):
        """Lets it run out, or has the moderator count no hands. Nobody is held to have missed it."""
        if not self.game.rules.way.moderated:
            self.do(Touch())
            self.expire()
        elif poll := moderator_view(self.game).poll:
            self.do(Counted((0,) * len(poll.choices)))
        else:
            self.do(Proceed())
        for player in self.game.players:
            self.give(player.id, missed=0, days_missed=0)

    def until(self, kind):
        while self.kind != kind:
            self.pass_phase()
        return self

    def nightfall(self):
        """Of the next night after the introductions."""
        while self.kind != "night" or self.game.phase.number == 1:
            self.pass_phase()
        self.events.clear()
        return self

    def night(self, **acts):
        """Plays such a night to its dawn: `night(leon=("shoot", 3))`."""
        self.nightfall()
        return self._play(acts)

    def first_night(self, **acts):
        self.until("night")
        return self._play(acts)

    def _play(self, acts):
        for name, made in acts.items():
            self.act(getattr(self, name), *made)
        self.pass_phase()
        return self

    def vote(self, votes):
        """A first round, in which the first so many of the others vote against each player."""
        self.until("accusation")
        self.events.clear()
        for accused, number in votes.items():
            for voter in [each for each in self.living if each != accused][:number]:
                self.act(voter, "accuse", accused)
        self.everyone("voted")
        return self

    def vote_out(self, player, card=None, *play):
        """With a card, the player draws it, and makes this choice with it."""
        if card:
            self.game.memory = self.game.memory | {"deck": (card,), "drawn": ()}
        self.vote({player: len(self.living)}).until("lone_vote")
        self.everyone("out")
        if card and self.kind == "last_move":
            self.act(player, "card", "a")
        if play:
            self.act(player, *play)
        return self

    def may(self, player, ability, *targets):
        return choice(ability, *targets) in choices(self.game, player)

    def abilities(self, player):
        return {each.ability for each in choices(self.game, player)} - {"sleep"}

    def news(self, name):
        """The latest announcement of this kind, if there was one."""
        return next((each for each in reversed(self.seen(Announced)) if each.news == name), None)

    @property
    def living(self):
        return [player.id for player in self.game.living]

    @property
    def public(self):
        return public_view(self.game)

    @property
    def subject(self):
        return self.game.phase.subject

    @property
    def seconds(self):
        return self.game.phase.deadline - self.now
