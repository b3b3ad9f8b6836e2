"""Made-up languages: English in another alphabet, as long as its longest real translation."""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from string import ascii_letters
from unittest.mock import patch

from bot import locales
from bot.chat.translation import LANGUAGES, language
from render.common.length import units
from tests.languages.catalogues import CODES, catalogue, forms, keyed

CYRILLIC = "аьсбеғдһіјклмпорягѕтцчшхуз"
GREEK = "αβξδεφγηιϊκλμνοπϋρστυόωχψζ"
_KEPT = r"\{\w+\}|`[^`]*`|(?<!\w)/[a-z_]+"


class Pseudo(NullTranslations):
    def __init__(self, alphabet):
        super().__init__()
        self.asked = set()
        self._letters = str.maketrans(ascii_letters, alphabet + alphabet.upper())
        self._real = {code: keyed(catalogue(code)) for code in CODES}

    def gettext(self, message):
        return self._say(None, message)

    def ngettext(self, one, many, count):
        return self._say(None, one, many)

    def pgettext(self, context, message):
        return self._say(context, message)

    def _say(self, *key):
        self.asked.add(key)
        english = key[-1]
        lengths = [
            (units(text), code)
            for code, messages in self._real.items()
            if key in messages
            for text in forms(messages[key].string)
        ]
        longest, code = max(lengths, default=(0, ""))
        # The padding spells the language, so a text that is too long tells whose it is.
        padding = (f"~{code}" * longest)[: max(0, longest - units(english))]
        return re.sub(f"({_KEPT})|[A-Za-z]", self._letter, english + padding)

    def _letter(self, found):
        return found[1] or found[0].translate(self._letters)


def readable(text):
    for alphabet in (CYRILLIC, GREEK):
        text = text.translate(str.maketrans(alphabet + alphabet.upper(), ascii_letters))
    return text


@contextmanager
def only_catalogues(catalogues):
    """By Discord's code."""
    language.cache_clear()
    with (
        patch.object(locales, "load", catalogues.get),
        patch.dict(LANGUAGES, dict.fromkeys(catalogues.keys() - LANGUAGES, "…")),
    ):
        try:
            yield
        finally:
            language.cache_clear()
