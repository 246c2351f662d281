"""A day's board of twelve seats in Chromium, 390 px wide."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.i18n import translator
from bot.sandbox import add_chat_page
from tests.support.browser import PHONE
from tests.support.chat_page import button, last_message
from tests.support.players import Party

NAMES = {
    "fa": "سارا امیرحسین نگار محمدرضا مریم کیان ترانه پویا",
    "ru": "Анастасия Борис Вера Григорий Даша Евгений Ирина Константин",
}
_TOP_OF = """(node, words) => {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT), range = new Range();
  while (!walker.nextNode().data.includes(words));
  const start = walker.currentNode.data.indexOf(words);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + words.length);
  return range.getBoundingClientRect().top - document.getElementById("scroller").getBoundingClientRect().top;
}"""


@pytest.mark.parametrize("language", NAMES)
async def test_the_news_and_the_question_share_the_screen_with_every_button(stage, open_page, language):
    app, t = web.Application(), translator(language)
    add_chat_page(app, stage.world)
    (group,) = (chat for chat in stage.world.chats.values() if chat.id < 0)
    people = [*stage.world.people.values(), *map(stage.world.person, NAMES[language].split())]
    party = Party(stage, people, group)
    for person in people[4:]:
        person.join(group)
    for command in ("/mafia", f"/opt LANG {language}"):
        await party.say(party.host, command)
    for person in people[1:]:
        await stage.press(person, t.plain("mafia.button.join"), group)
    await party.say(party.host, "/start")
    await party.kill(party.citizens[0])
    for place, voter in enumerate(party.living[:4]):
        party.tap(voter, "vote", party.living[-1 - place % 2], group)
    await stage.settle()
    assert len(party.living) == 11

    async with TestServer(app) as server:
        page = await open_page(server.make_url("/"), **PHONE)
        foot = await button(last_message(page), t.plain("mafia.button.my_role")).bounding_box()
        assert foot["y"] + foot["height"] <= PHONE["viewport"]["height"]
        for words in (t.plain("theatre.board.lost", names="").strip(), t.plain("mafia.phase.vote")):
            assert await last_message(page).evaluate(_TOP_OF, words) >= 0
