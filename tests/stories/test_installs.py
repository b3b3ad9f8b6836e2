"""The club can tell the bot of languages and user installs, as Discord would."""

from contextlib import nullcontext

import discord
import pytest

from tests.stories.club import open_club


async def heard(club, act):
    """The interaction, as the bot got it."""
    interactions = []

    async def on_interaction(interaction):
        interactions.append(interaction)

    club.bot.add_listener(on_interaction)
    assert (await act).acknowledged
    return interactions[0]


async def test_members_and_their_server_each_have_a_language(club):
    club.speak("de", club.ann)
    club.speak("fr")

    anns = await heard(club, club.ann.slash(club.channel, "help"))
    bobs = await heard(club, club.bob.slash(club.channel, "help"))
    direct = await heard(club, club.ann.user.slash("help"))

    assert (anns.locale.value, anns.guild_locale.value) == ("de", "fr")
    assert (bobs.locale.value, bobs.guild_locale.value) == ("en-US", "fr")
    assert (direct.locale.value, direct.guild_locale) == ("de", None)
    assert anns.is_guild_integration() and not anns.is_user_integration()


@pytest.mark.parametrize("is_private", [False, True])
async def test_where_only_a_member_has_the_app_the_bot_has_only_interactions(club, is_private):
    channel = club.channel_outside(club.ann, is_private=is_private)
    await club.restart()
    messages = []

    async def on_message(message):
        messages.append(message)

    club.bot.add_listener(on_message)
    anns = await heard(club, club.ann.slash(channel, "help"))
    bobs = await heard(club, club.bob.slash(channel, "help"))
    await club.bob.send(channel, "Hello")

    assert anns.is_user_integration() and not anns.is_guild_integration()
    assert not bobs.is_user_integration()
    assert anns.context.private_channel == (anns.guild_id is None) == is_private
    assert club.bot.get_guild(anns.guild_id) is club.bot.get_channel(channel.id) is None
    assert not messages
    with pytest.raises(discord.Forbidden, match="50001"):
        await club.bot.get_partial_messageable(channel.id).send("Hello")


@pytest.mark.parametrize("followups", [5, 6])
async def test_a_sixth_followup_there_fails_the_story(tmp_path, followups):
    too_many = pytest.raises(AssertionError, match="followups")
    with too_many if followups > 5 else nullcontext():
        async with open_club(tmp_path) as club:
            interaction = await heard(club, club.ann.slash(club.channel_outside(club.ann), "help"))
            with club.env._bot_scope():
                for _ in range(followups):
                    assert await interaction.followup.send("More", wait=True)
