"""Takebacks, draw offers, and challenges that nobody wants."""

from tests.stories.club import labels, told


async def test_one_takeback_each_needs_no_asking(club):
    await club.game("4453", takebacks="one")
    assert "Casual" in club.board().content

    await club.press(club.ann, "Undo")
    assert club.board().content.count("Moves: 44\n") == 1
    await club.react(club.ann, 1)

    assert "already used your one takeback" in told(await club.press(club.ann, "Undo"))
    assert "Moves: 441\n" in club.board().content


async def test_a_rated_game_has_no_undo_button(club):
    await club.game("44")
    assert "Undo" not in labels(club.board())


async def test_a_request_for_a_takeback_survives_a_restart_and_needs_the_opponent(club):
    await club.game("445", rated=False)
    await club.press(club.ann, "Undo")
    assert "ann asks for a takeback" in club.board().content
    await club.restart()

    assert "your own offer" in told(await club.press(club.ann, "Allow"))
    assert "not playing" in told(await club.press(club.cat, "Allow"))
    await club.press(club.bob, "Allow")

    assert "Moves: 44\n" in club.board().content
    assert "Allow" not in labels(club.board())


async def test_a_refused_takeback_cannot_be_spammed(club):
    await club.game("445", takebacks="unlimited")
    await club.press(club.ann, "Undo")
    await club.press(club.bob, "Refuse")

    assert "already asked" in told(await club.press(club.ann, "Undo"))
    assert "asks for" not in club.board().content
    assert "bob refused the takeback." in club.board().content
    assert "Moves: 445\n" in club.board().content


async def test_a_draw_offer_survives_a_restart_and_is_rated_from_move_ten(club):
    await club.game("1234567123")
    await club.press(club.bob, "Offer draw")
    assert "bob offers a draw" in club.board().content
    assert "already asked" in told(await club.press(club.bob, "Offer draw"))
    await club.restart()

    await club.press(club.ann, "Accept draw")

    assert "**Draw** by agreement" in club.board().content
    rows = (await club.cat.slash(club.channel, "leaderboard")).response.content.splitlines()
    assert [row[:4] for row in rows[1:3]] == ["`1.`", "`1.`"]
    assert all("1500? · 0W 0L 1D" in row for row in rows[1:3])


async def test_a_quick_draw_is_in_history_but_not_in_the_record(club):
    await club.game("44")
    await club.press(club.bob, "Offer draw")
    await club.press(club.ann, "Accept draw")

    assert "a draw agreed before move 10 is not rated" in club.board().content
    assert (
        "Drew vs bob · casual" in (await club.ann.slash(club.channel, "history")).response.content
    )
    assert "No rated games" in (await club.ann.slash(club.channel, "leaderboard")).response.content


async def test_moving_turns_a_draw_offer_down(club):
    await club.game("44")
    await club.press(club.bob, "Offer draw")

    await club.press(club.ann, 1)

    assert "Accept draw" not in labels(club.board())


async def test_a_pair_has_one_pending_challenge_and_none_for_a_minute_after_a_decline(club):
    async def challenge(member, opponent):
        return await member.slash(club.channel, "challenge", opponent=opponent)

    pending = (await challenge(club.ann, club.bob)).response
    assert [user.id for user in pending.message.mentions] == [club.bob.id]
    assert str(pending.id) in told(await challenge(club.ann, club.bob))
    assert str(pending.id) in told(await challenge(club.bob, club.ann))

    await club.bob.click(pending, label="Decline")
    await club.restart(downtime=58)
    assert "just declined" in told(await challenge(club.ann, club.bob))
    await club.wait(3)

    assert "Accept" in labels((await challenge(club.ann, club.bob)).response)


async def test_a_pending_challenge_blocks_neither_the_channel_nor_its_target(club):
    await club.ann.slash(club.channel, "challenge", opponent=club.bob)

    await club.start(club.bob, club.cat)

    assert "bob to move" in club.board().content
    assert club.channel.threads == []


async def test_the_board_says_who_took_a_move_back_until_the_next_move(club):
    await club.game("4455", takebacks="one")

    await club.press(club.ann, "Undo")
    await club.restart()
    await club.ann.slash(club.channel, "board")
    assert "ann took a move back." in club.board().content

    await club.press(club.ann, 3)
    assert "took" not in club.board().content
