"""One tour of the bot, with the members in one made-up language and the server in another."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from bot import command_sync
from bot.chat.translation import LANGUAGES
from tests.languages.catalogues import keyed, template
from tests.languages.limits import command_texts, texts, too_long
from tests.languages.pseudo import CYRILLIC, GREEK, Pseudo, only_catalogues, readable
from tests.languages.tour import open_tour
from tests.render.drawn_words import watching_what_is_drawn

# The same in every language: what is typed, links, times, and the tile game's letters.
NO_WORDS = re.compile(
    r"`[^`]*`|(?<!\w)/[a-z_]+|https://\S+|<t:\d+:\w>|\b([A-Z]{1,2}\d*|[RYGP]{3,4})\b"
)
OWN_NAMES = re.compile("|".join(LANGUAGES.values()))


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    async def travel():
        async with open_tour(tmp_path_factory.mktemp("tour"), "ru", "el") as tour:
            await tour.everything()
            return tour, (await command_sync.wanted(tour.club.bot.tree)).values()

    private, public = Pseudo(CYRILLIC), Pseudo(GREEK)
    with only_catalogues({"ru": private, "el": public}), watching_what_is_drawn() as drawn:
        tour, commands = asyncio.run(travel())
    sent = [found for request in tour.club.env.http_requests for found in texts(request.json)]
    sent += [found for command in commands for found in command_texts(command, "ru")]
    return SimpleNamespace(tour=tour, sent=sent, drawn=drawn, asked=private.asked | public.asked)


def words(text):
    return NO_WORDS.sub("", OWN_NAMES.sub("", text))


def test_the_tour_meets_most_of_the_messages(seen):
    assert len(seen.asked) > 0.55 * len(template())
    assert len(seen.drawn) > 100


def test_no_english_is_sent_or_drawn(seen):
    everything = {*(text for _, text in seen.sent), *seen.drawn}
    english = {text: re.findall("[A-Za-z]+", words(text)) for text in everything}

    assert [f"{found} in {readable(text)}" for text, found in english.items() if found] == []


def test_translators_are_given_every_message_that_is_asked_for(seen):
    unknown = seen.asked - keyed(template()).keys()

    assert {key for key in unknown if any(map(str.isalpha, key[1]))} == set()


def test_private_answers_follow_the_user_and_public_ones_the_server(seen):
    wrong = [
        f"{shown.step}: {readable(text)}"
        for shown in seen.tour.shown
        for _, text in texts(shown.payload)
        if set(words(text)) & set(GREEK if shown.is_private else CYRILLIC)
    ]

    assert wrong == []


def test_the_longest_translations_fit_discord_with_the_longest_names(seen):
    assert list(map(readable, too_long(seen.sent) + seen.tour.cut_short)) == []
