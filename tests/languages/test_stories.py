"""Whose language is spoken, and both games in each language that there is."""

import pytest

from bot import command_sync
from bot.chat.translation import language
from tests.languages.catalogues import CODES
from tests.languages.limits import command_texts, texts, too_large, too_long
from tests.languages.pseudo import CYRILLIC, GREEK, Pseudo, only_catalogues, readable
from tests.languages.tour import open_tour
from tests.stories.club import controls, open_club, told


def alphabets(text):
    return {name for name, known in (("ru", CYRILLIC), ("el", GREEK)) if set(text) & set(known)}


def syncs(club):
    return [path for method, path in club.calls_since(0) if method == "PUT" and "commands" in path]


@pytest.fixture
def made_up():
    catalogues = {"ru": Pseudo(CYRILLIC), "el": Pseudo(GREEK)}
    with only_catalogues(catalogues):
        yield catalogues


@pytest.mark.parametrize("code", ["en-US", *CODES])
async def test_both_games_are_played_to_the_end(tmp_path, code):
    say = language(code)
    async with open_tour(tmp_path, code, code) as tour:
        for game in (tour.classic_game, tour.tile_game):
            channel = tour.new_channel()
            await game(channel)
            (board,) = (message for message in channel.history() if message.attachments)

            assert tour.club.bot.services.sessions.in_channel(channel.id) is None
            assert say("Rematch") in [control.label for control in controls(board)]

    assert say.code == code
    sent = [found for request in tour.club.env.http_requests for found in texts(request.json)]
    assert too_long(sent) + tour.cut_short == []


async def test_the_commands_fit_discord_in_every_language(club):
    commands = (await command_sync.wanted(club.bot.tree)).values()

    assert too_large(commands) == []
    for code in ("en-US", *CODES):
        assert too_long(text for c in commands for text in command_texts(c, code)) == [], code


def test_a_command_that_does_not_fit_is_found():
    choice = {"name": "a", "name_localizations": {"de": "ä" * 101}, "value": "a"}
    command = {"name": "big", "description": "Big.", "options": []}
    command["options"] += [{"name": "o", "description": "O.", "choices": [choice] * 25}] * 4

    assert too_long(command_texts(command, "fr")) == []
    assert too_long(command_texts(command, "de")) == [f"command of 101, over 100: {'ä' * 101}"]
    assert too_large([command]) == ["/big has 10219 in all"]


async def test_a_translation_that_the_screen_would_cut_short_is_found(tmp_path, made_up):
    made_up["ru"].gettext = lambda message: message + "…" * 2000 * message.startswith("There is no")
    async with open_tour(tmp_path, "ru", "el") as tour:
        await tour.run(tour.new_channel(), "board")

    assert "cut to 2000" in tour.cut_short[0]


async def test_the_names_that_are_typed_stay_english(tmp_path, made_up):
    async with open_club(tmp_path) as club:
        commands = await command_sync.wanted(club.bot.tree)

    for (kind, _), command in commands.items():
        assert bool(command.get("name_localizations")) == (kind != 1)
        assert not any(option.get("name_localizations") for option in command.get("options", ()))


async def test_a_match_keeps_its_language_across_a_restart(tmp_path, made_up):
    async with open_tour(tmp_path, "ru", "el") as tour:
        club, channel = tour.club, tour.new_channel()
        await tour.classic_game(channel, "44")
        club.speak("ru")
        await club.restart()
        (board,) = (message for message in channel.history() if message.attachments)
        await tour.host.react(board, "5\ufe0f\u20e3")
        (board,) = (message for message in channel.history() if message.attachments)

        assert "445" in board.content
        assert alphabets(board.content + board.attachments[0].description) == {"el"}


async def test_a_managers_choice_beats_discords_but_not_a_members_own(tmp_path, made_up):
    async with open_club(tmp_path) as club:
        club.speak("ru")
        club.speak("ru", club.ann)
        settings = await club.mod.slash(club.channel, "settings")
        await club.mod.select(settings.response, ["el"], custom_id="language")
        await club.restart()

        challenge = await club.ann.slash(club.channel, "challenge")
        assert alphabets(challenge.response.content) == {"el"}
        assert alphabets(told(await club.ann.slash(club.channel, "board"))) == {"ru"}
        assert "no game" in told(await club.bob.slash(club.channel, "board"))


async def test_outside_a_server_a_game_follows_whoever_began_it(tmp_path, made_up):
    async with open_club(tmp_path) as club:
        club.speak("el", club.ann)
        direct = club.ann.user.dm_channel
        await club.ann.user.slash("computer", level="beginner")

        assert "game #" in readable(direct.history()[0].content).lower()
        assert alphabets(direct.history()[0].content) == {"el"}


async def test_changing_only_a_translation_causes_one_sync(tmp_path, made_up):
    async with open_club(tmp_path) as club:
        await club.restart()
        assert len(syncs(club)) == 1

        before = made_up["ru"].gettext
        made_up["ru"].gettext = lambda message: before(message).replace("ѕ", "с")
        await club.restart()
        await club.restart()
        assert len(syncs(club)) == 2
