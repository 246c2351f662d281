"""A scene whose seats can be asked what an expert in them would think, choose and say."""

from bot.mafia import Ground, Say, Saying, Statement, public_view
from bot.players.expert import choice, speech
from bot.players.expert.belief import Beliefs
from bot.players.expert.record import Record
from bot.players.looking import mind_of
from tests.mafia.scenes import Scene


class Table(Scene):
    """Classic with nine seats, on the first day, unless the test says otherwise."""

    def __init__(self, roles="mafioso mafioso detective doctor", citizens=5, scenario="classic", **options):
        super().__init__(roles, citizens, scenario, **options)

    def say(self, speaker, saying, target=None, **details):
        return self.do(Say(Statement(speaker, Saying(saying), target, **details)))

    def report(self, speaker, saying, target):
        if not any(each.speaker == speaker and each.role for each in self.game.statements):
            self.say(speaker, "claim", role="detective")
        self.say(speaker, saying, target, ground=Ground.FINDING)

    def mind(self, player, look=0):
        public = public_view(self.game)
        mind = mind_of(self.game, player, public, Beliefs(Record(public)))
        mind.look = look
        return mind

    def chances(self, player):
        return self.mind(player).chances

    def choices(self, player, look=2):
        decided = choice.decide(self.mind(player, look), lambda sides: sides)
        return [(each.ability, *each.targets) for each in decided]

    def speech(self, player, look=0):
        said = speech.speak(self.mind(player, look))
        return [
            tuple(filter(None, (each.saying, each.target, each.role, each.ground, each.other)))
            for each in said
        ]
