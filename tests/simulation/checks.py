"""The guarantees, each held against the ledger once the games are over."""

from bisect import bisect
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import chain, dropwhile

from bot.i18n import translator
from bot.mafia import Alarm, Crowd, Grace, Refused, Said, Shift, Tick, channel, step
from bot.telegram.mafia.views.news import paragraphs
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.statements import spoken
from tests.mafia.secrecy import assert_no_leak, may_hear

_LEAST_TIME_LEFT = 60


class BrokenGuarantee(AssertionError):
    pass


def require(holds, guarantee, *evidence):
    if not holds:
        raise BrokenGuarantee(guarantee, *evidence)


def games_follow_their_commands(ledger):
    """The rules alone, given the committed commands from the deal on, reach the ending that people read."""
    for commits in ledger.rooms.values():
        room = commits[-1].room
        steps = chain.from_iterable(commit.steps for commit in commits)
        steps = list(dropwhile(lambda each: not each.after.dealt, steps))
        require(steps and room.game.ending, "a game came to no ending", room.game.rules, room.game.closure)
        reached = [steps[0].before]
        for each in steps:
            # A moderator's Undo goes back to an earlier state.
            require(
                each.before in (reversed(reached) if room.table else reached[-1:]), "a state was lost", each
            )
            reached.append(step(each.before, each.command, each.now)[0])
        ending = next(game.ending for game in reversed(reached) if game.ending)
        for chat_id in [room.chat_id] if room.chat_id else room.public.people:
            language = room.language if room.chat_id else room.people[chat_id].language
            told = "\n".join(sent.html for sent in ledger.chats[chat_id].sent)
            result = translator(language)(f"mafia.ending.{ending.winner}")
            require(result in told and ending.proof in told, "an ending was not told", chat_id)


def updates_count_once(ledger):
    require(not (lost := ledger.confirmed - ledger.handled.keys()), "an update was lost", lost)
    for commits in ledger.rooms.values():
        counts = Counter(commit.update_id for commit in commits if commit.update_id and _is_a_move(commit))
        require(max(counts.values(), default=1) == 1, "an update counted twice", counts.most_common(1))


def _is_a_move(commit):
    """Whatever reaches a room first after a start brings it the grace."""
    commands = [type(each.command) for each in commit.steps]
    return commands[commands.index(Grace) + 1 :] if Grace in commands else set(commands) - {Shift}


def blows_count_once(fight):
    require(fight.counted_every_blow, "a blow did not count once", fight.damage, fight.board.text)


def messages_arrive(ledger):
    """Returns how many came twice."""
    repeats = 0
    for chat_id, chat in ledger.chats.items():
        new = [sent for sent in chat.sent if sent.from_outbox and sent.is_new]
        arrivals = iter(sent.html for sent in new)
        for message, slot in chat.queued:
            if not (slot or message.relayed):
                require(message.html in arrivals, "a message is missing or out of order", chat_id, message)
        relayed = {message.html for message, _ in chat.queued if message.relayed}
        queued = Counter(message.html for message, _ in chat.queued)
        arrived = _unbundled(new, relayed)
        sure = _unbundled([sent for sent in new if not sent.in_doubt], relayed)
        require(not sure - queued, "a message came twice that was not in flight", chat_id, sure - queued)
        require(relayed <= arrived.keys(), "a relayed line is missing", chat_id, relayed - arrived.keys())
        repeats += (arrived - queued).total()
    return repeats


def _unbundled(messages, relayed):
    """Relayed lines may share a message."""
    parts = (
        each.html.split("\n") if set(each.html.split("\n")) <= relayed else [each.html] for each in messages
    )
    return Counter(chain.from_iterable(parts))


def secrets_stay_secret(ledger, whispers):
    """Looks for the words of each secret in all that any chat was ever shown. Returns how many it sought."""
    sought = 0
    for commits in ledger.rooms.values():
        if commits[0].room.table:
            continue  # it has one chat, and the moderator knows everything
        public, secrets = _news(commits)
        secrets |= _whispered(commits, whispers, ledger.handled)
        chats = {chat_id for each in commits for chat_id in (each.room.chat_id, *each.room.people) if chat_id}
        shown = defaultdict(set)
        for chat_id in chats:
            for sent in ledger.chats[chat_id].sent:
                shown[sent.reader or chat_id].add(sent.html)
        for reader, texts in sorted(shown.items()):
            # The same words can be part of what they may know: two Citizens have one card.
            allowed = "\0".join(
                [*public, *(words for words, readers in secrets.items() if reader in readers)]
            )
            seen = "\0".join(texts)
            leaked = [words for words in secrets if words in seen and words not in allowed]
            require(not leaked, "a secret reached a wrong chat", reader, leaked, _quoting(texts, leaked))
        sought += len(secrets)
    return sought


def _quoting(texts, secrets):
    return sorted(text for text in texts if any(words in text for words in secrets))


def _news(commits):
    """The words of the public events, and those of the others, each with who may read them."""
    public, secrets = [], defaultdict(set)
    for commit in commits:
        for each in (each for each in commit.steps if each.after.dealt and each.events):
            assert_no_leak(each.before, each.after, each.events)
            # A party has one language.
            t = translator(next(iter(commit.room.people.values())).language)
            phrases = Phrases(replace(commit.room, game=each.after), t)
            for event in each.events:
                is_said = isinstance(event, Said)
                told = [spoken(phrases, [event.statement])] if is_said else paragraphs(phrases, event)
                for words in map(str, told):
                    if event.audience is Crowd.EVERYONE:
                        public.append(words)
                    else:
                        secrets[words] |= {p.id for p in each.after.players if may_hear(each.after, p, event)}
    return public, dict(secrets)


def _whispered(commits, whispers, handled):
    """The lines that players wrote to the bot, each with who could hear its writer at that moment."""
    secrets = {}
    for commit in commits:
        # One that came again after the game's end and a restart is taken as talk after the game.
        if (whisper := whispers.get(commit.update_id)) and handled[commit.update_id] < commits[-1].moment:
            with suppress(Refused):
                listeners = channel(commit.room.game, whisper.writer).listeners
                secrets[whisper.text] = {whisper.writer, *listeners}
    return secrets


def deadlines_wait(ledger):
    """After a start or a step of the clock, a phase that was running has a minute left."""
    for commits in ledger.rooms.values():
        began = {}
        for commit in commits:
            for each in commit.steps:
                began.setdefault(each.after.phase.serial, commit.moment)
                if isinstance(each.command, Tick) and each.command.alarm is Alarm.DEADLINE and each.events:
                    latest = ledger.interruptions[bisect(ledger.interruptions, commit.moment) - 1]
                    left = commit.moment - latest
                    was_running = began.get(each.before.phase.serial, 0) < latest
                    require(
                        left >= _LEAST_TIME_LEFT or not was_running,
                        "a deadline came early",
                        left,
                        commit.moment,
                    )
