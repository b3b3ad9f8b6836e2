from tests.stories.club import controls, labels, told


async def panel(club):
    return (await club.mod.slash(club.channel, "settings")).response


async def allow_only(club, *channels):
    settings = await panel(club)
    await club.mod.click(settings, label="Channels")
    await club.mod.select(settings, channels, custom_id=controls(settings)[0].custom_id)
    return settings


async def test_settings_need_manage_server(club):
    assert "Manage Server" in told(await club.ann.slash(club.channel, "settings"))
    assert (await panel(club)).ephemeral


async def test_default_rules_last_and_a_given_option_beats_them(club):
    settings = await panel(club)
    for name, value in {
        "best_of": "5",
        "clock": "20",
        "takebacks": "one",
        "first": "opponent",
    }.items():
        await club.mod.select(settings, [value], custom_id=f"default:{name}")
    await club.restart()

    usual = (await club.ann.slash(club.channel, "challenge", opponent=club.bob)).response
    given = await club.cat.slash(club.channel, "challenge", clock=0, rated=True, first="coin")

    assert "Best of 5 · 20 seconds a move · one takeback each · casual" in usual.content
    assert "bob moves first" in usual.content
    assert "Best of 5 · no clock · no takebacks · rated" in given.response.content


async def test_games_start_only_in_the_chosen_channels_and_their_threads(club):
    elsewhere = club.guild.create_text_channel("general")
    settings = await allow_only(club, club.channel)

    for command in ("challenge", "computer", "tiles"):
        assert club.channel.mention in told(await club.ann.slash(elsewhere, command))
    await club.start()
    await club.start(club.cat, club.dan)
    (thread,) = club.channel.threads
    assert "Accept" in labels((await club.mod.slash(thread, "challenge")).response)

    await club.mod.click(settings, label="Allow everywhere")
    assert "Accept" in labels((await club.ann.slash(elsewhere, "challenge")).response)


async def test_deleting_the_only_chosen_channel_does_not_end_all_play(club):
    doomed = club.guild.create_text_channel("games")
    await allow_only(club, doomed)

    with club.env.time_context():
        await club.bot.get_channel(doomed.id).delete()
    await club.env.settle()

    assert "Accept" in labels((await club.ann.slash(club.channel, "challenge")).response)


async def test_a_reset_is_confirmed_first_and_leaves_the_games_in_history(club):
    async def ask(command, **options):
        return (await club.ann.slash(club.channel, command, **options)).response.content

    await club.game()
    settings = await panel(club)
    await club.mod.click(settings, label="Reset leaderboard")
    await club.mod.click(settings, label="Back")
    assert "1W 0L 0D" in await ask("leaderboard")

    await club.mod.click(settings, label="Reset leaderboard")
    await club.mod.click(settings, label="Reset")

    for period in ("all", "month", "week"):
        assert "No rated games" in await ask("leaderboard", period=period)
    assert "No rated games" in await ask("stats")
    assert "**Won** vs bob" in await ask("history")
    await club.game()
    assert "ann 1500 → **1605**" in club.board().content
    assert (
        "in 1 game"
        in (await club.ann.slash(club.channel, "stats")).response.attachments[0].description
    )
