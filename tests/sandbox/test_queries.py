import pytest
from aiogram.types import InlineQueryResultArticle, InlineQueryResultsButton, InputTextMessageContent

from bot.sandbox import NotPossible
from tests.sandbox.helpers import keyboard, refused

TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


def article(id="1", title="Roll", text="<b>4</b>", **fields):
    content = InputTextMessageContent(message_text=text)
    return InlineQueryResultArticle(id=id, title=title, input_message_content=content, **fields)


async def test_a_press_is_answered_once_and_in_time(bot, clock, ann, group, fetch):
    await bot.send_message(group.id, "lobby", reply_markup=keyboard("Join now", "Join"))
    press, late = ann.press("Join", group), ann.press("now", group)
    query = (await fetch())[0].callback_query
    assert (query.data, late.data, query.message.text, press.answered) == ("Join", "Join now", "lobby", False)
    with refused("MESSAGE_TOO_LONG"):
        await query.answer("a" * 201)
    with refused("URL_INVALID"):
        await query.answer(url="https://t.me/dicedon_bot?start=a.b")
    await query.answer("Go on", show_alert=True, url="https://t.me/dicedon_bot?start=seat")
    assert (press.text, press.alert, ann.follow(press.url).text) == ("Go on", True, "/start seat")
    with refused(TOO_OLD):
        await query.answer()
    clock.time += 11
    with refused(TOO_OLD):
        await bot.answer_callback_query(late.id)
    with pytest.raises(NotPossible, match="Join now"):
        ann.press("Leave", group)


async def test_a_press_on_a_deleted_message_has_an_inaccessible_one(bot, ann, fetch):
    sent = await bot.send_message(ann.id, "a", reply_markup=keyboard("b"))
    stale = ann.last()
    await sent.delete()
    ann.press_data("forged", stale)
    query = (await fetch())[0].callback_query
    assert (query.data, query.message.date) == ("forged", 0)


async def test_an_inline_result_is_sent_and_edited(bot, ann, bo, group, fetch):
    query = ann.inline("2d6", group)
    button = InlineQueryResultsButton(text="Help", start_parameter="help")
    await (await fetch())[0].inline_query.answer([article(reply_markup=keyboard("Again"))], button=button)
    assert (query.titles, query.answer.button) == (["Roll"], "Help")
    message = query.choose("Roll")
    bo.press("Again", group)
    posted, chosen, pressed = await fetch()
    assert posted.message.via_bot.username == "dicedon_bot"
    inline_id = chosen.chosen_inline_result.inline_message_id
    assert (pressed.callback_query.inline_message_id, pressed.callback_query.message) == (inline_id, None)
    assert await bot.edit_message_text("5", inline_message_id=inline_id) is True
    assert (message.text, await fetch()) == ("5", [])


@pytest.mark.parametrize(
    ("options", "cached_for"),
    [({}, [True, True]), ({"is_personal": True}, [True, False]), ({"cache_time": 0}, [False, False])],
)
async def test_inline_answers_are_cached_and_shared_by_default(bot, ann, bo, options, cached_for):
    await bot.answer_inline_query(ann.inline("d6").id, [article()], **options)
    assert [person.inline("d6").answered for person in (ann, bo)] == cached_for


@pytest.mark.parametrize(
    ("results", "error"),
    [
        ([article(), article()], "RESULT_ID_DUPLICATE"),
        ([article(id="a" * 65)], "RESULT_ID_INVALID"),
        ([article(title=" ")], "ARTICLE_TITLE_EMPTY"),
        ([article(text="d6<3")], "can't parse entities"),
        ([article(id=str(number)) for number in range(51)], "too many inline query results specified"),
    ],
)
async def test_bad_inline_results(bot, ann, results, error):
    with refused(error):
        await bot.answer_inline_query(ann.inline("d6").id, results)


async def test_lookups(bot, world, ann, bo, group):
    group.promote(ann)
    bo.leave(group)
    statuses = [(await bot.get_chat_member(group.id, user.id)).status for user in (ann, bo, group.owner)]
    assert statuses == ["administrator", "left", "creator"]
    admins = await bot.get_chat_administrators(group.id)
    assert {admin.user.id for admin in admins} == {ann.id, group.owner.id, world.bot.id}
    assert (await bot.get_chat(group.id)).title == "Table"
    assert (await bot.get_me()).supports_inline_queries


async def test_menus_and_descriptions_go_by_scope_and_language(bot, world, ann, group):
    in_groups = {"type": "all_group_chats"}
    await bot.set_my_commands([{"command": "roll", "description": "Roll"}])
    await bot.set_my_commands([{"command": "mafia", "description": "Jogar"}], in_groups, "pt")
    await bot.set_my_description("Dados", "pt")
    await bot.set_my_short_description("Dice")
    assert world.profile.menu(ann, group)[0]["command"] == "roll"
    ann.language = "pt-br"
    assert [world.profile.menu(ann, chat)[0]["command"] for chat in (group, ann.private)] == ["mafia", "roll"]
    assert (await bot.get_my_commands(in_groups, "pt"))[0].description == "Jogar"
    assert await bot.get_my_commands(in_groups) == []
    assert (await bot.get_my_description("pt")).description == world.profile.description(ann) == "Dados"
    assert (await bot.get_my_short_description()).short_description == "Dice"
    with refused("invalid language code specified"):
        await bot.set_my_description("Dados", "pt-br")
    with refused("BOT_COMMAND_INVALID"):
        await bot.set_my_commands([{"command": "Roll", "description": "Roll"}])
    with refused("BOT_SHARETEXT_INVALID"):
        await bot.set_my_short_description("a" * 121)
