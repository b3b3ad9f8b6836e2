"""The languages that the bot has a catalogue for, and the words of its commands in them."""

import gettext
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import discord
from babel import Locale
from discord import app_commands

from render.common.language import ENGLISH, Language

FOLDER = Path(__file__).parents[1] / "locales"


@cache
def language(code: str) -> Language:
    """For one of Discord's locales. English stands in for a missing catalogue or message."""
    name = code.replace("-", "_")
    file = FOLDER / name / "LC_MESSAGES" / "messages.mo"
    if not file.is_file():
        return ENGLISH
    with file.open("rb") as compiled:
        return Language(code, Locale.parse(name), gettext.GNUTranslations(compiled))


def worded(words: Callable[[Language], str]) -> app_commands.locale_str:
    """A command's text that is more than a plain message, such as one with a number in it."""
    return app_commands.locale_str(words(ENGLISH), words=words)


def choices(names: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    """From each value's message."""
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


class CommandTranslator(app_commands.Translator):
    """The names of commands and options stay English, so that help and docs hold everywhere."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say, where = language(locale.value), app_commands.TranslationContextLocation
        if say is ENGLISH or context.location in (where.command_name, where.parameter_name):
            return None
        text: str = string.extras["words"](say) if string.extras else say(string.message)
        return None if text == string.message else text
