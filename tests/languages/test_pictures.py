"""Every picture, alt text and text board, in a made-up language with no Latin letters."""

import re
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

import pytest
from babel import Locale
from babel.messages.extract import extract_from_dir

import render
from render.common.language import ENGLISH, Language
from render.common.picture import Picture
from tests.languages.pictures import everything
from tests.render.drawn_words import watching_what_is_drawn

LOOKALIKES = "аьсбеғдһіјкітпорягѕтцчшхуз"
CYRILLIC = str.maketrans(ascii_letters, LOOKALIKES + LOOKALIKES.upper())
# The same in every language: a tile's letters, and its dots by initial.
NOTATION = re.compile(r"\b([A-Z]{1,2}\d*|[RYGP]{3,4})\b")


class MadeUp(NullTranslations):
    """Cyrillic, with each word 60% longer. It remembers what it was asked for."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return re.sub(r"\{\w+\}|[A-Za-z]+", self._word, message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)

    @staticmethod
    def _word(found):
        word = found[0]
        return word if "{" in word else word.translate(CYRILLIC) + "г" * round(len(word) * 0.6)


@pytest.fixture(scope="module")
def shown():
    """The language, all that was made in it from empty caches, and each line that was drawn."""
    say = Language("xx", Locale("ru"), MadeUp())
    with watching_what_is_drawn() as drawn:
        made = everything(say)
    return say, made, drawn


def test_no_english_is_left_in_a_picture_its_alt_text_or_a_text_board(shown):
    _, made, drawn = shown
    texts = [*drawn, *(item.alt if isinstance(item, Picture) else item for item in made)]

    assert len(drawn) > 100
    assert [text for text in texts if re.search("[A-Za-z]", NOTATION.sub("", text))] == []


def test_longer_words_are_not_cut_short(shown):
    _, _, drawn = shown

    assert [line for line in drawn if "…" in line] == []


def test_translators_are_given_the_messages_that_are_shown(shown):
    keywords = {"say": None, "N_": None, "plural": (2,), "in_context": (2,)}
    found = extract_from_dir(Path(render.__file__).parent, keywords=keywords)

    assert shown[0].catalogue.asked <= {message for _, _, message, *_ in found}


def test_pictures_drawn_first_in_english_leave_no_trace_on_another_language(shown):
    say, made, _ = shown
    with watching_what_is_drawn():
        everything(ENGLISH)
        assert everything(say) == made
