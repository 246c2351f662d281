"""What a person asks of the bot and then waits for: a button's press, and an inline query."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from bot.sandbox.chats import Chat
from bot.sandbox.content import Content
from bot.sandbox.errors import Json
from bot.sandbox.keyboards import Keyboard
from bot.sandbox.messages import Message
from bot.sandbox.users import User


class Querying(User, ABC):
    """Someone whose app can send what they choose from an inline query's results."""

    @abstractmethod
    def send_inline_result(self, query: "InlineQuery", result: "InlineResult") -> Message: ...


@dataclass(eq=False)
class Query:
    id: str
    person: Querying
    at: float
    answered: bool = field(default=False, kw_only=True)


@dataclass(eq=False)
class Press(Query):
    message: Message
    data: str
    text: str = ""
    """The answer's toast or alert."""
    alert: bool = False
    url: str | None = None

    def to_json(self) -> Json:
        message = self.message
        if message.inline_message_id:
            origin: Json = {"inline_message_id": message.inline_message_id}
        elif message.deleted:
            origin = {"message": {"message_id": message.id, "chat": message.chat.to_json(), "date": 0}}
        else:
            origin = {"message": message.to_json()}
        press = {"id": self.id, "from": self.person.to_json(), "chat_instance": str(message.chat.id)}
        return press | {"data": self.data} | origin


@dataclass(frozen=True)
class InlineResult:
    id: str
    title: str
    description: str
    content: Content
    keyboard: Keyboard


@dataclass(frozen=True)
class InlineAnswer:
    results: tuple[InlineResult, ...] = ()
    button: str | None = None
    """The label of the button above the results."""
    start_parameter: str | None = None
    cached_until: float = 0.0


@dataclass(eq=False)
class InlineQuery(Query):
    chat: Chat
    text: str
    answer: InlineAnswer = field(default_factory=InlineAnswer)

    @property
    def results(self) -> tuple[InlineResult, ...]:
        return self.answer.results

    @property
    def titles(self) -> list[str]:
        return [result.title for result in self.results]

    def choose(self, which: int | str = 0) -> Message:
        """Sends the result with this index or title to the chat."""
        index = which if isinstance(which, int) else self.titles.index(which)
        return self.person.send_inline_result(self, self.results[index])

    def to_json(self) -> Json:
        return {
            "id": self.id,
            "from": self.person.to_json(),
            "query": self.text,
            "offset": "",
            "chat_type": "sender" if self.chat.type == "private" else self.chat.type,
        }
