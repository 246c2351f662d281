import re

import pytest
from aiogram.exceptions import TelegramAPIError
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup


def refused(description):
    return pytest.raises(TelegramAPIError, match=re.escape(description))


def keyboard(*labels, **fields):
    """One row of buttons, whose data are their labels unless `fields` says otherwise."""
    row = [InlineKeyboardButton(text=label, **({"callback_data": label} | fields)) for label in labels]
    return InlineKeyboardMarkup(inline_keyboard=[row])
