"""The buttons that the boards of all games have in common."""

from discord import ButtonStyle

from bot.chat.screen import Control, Row, button
from bot.store.records import MatchRecord
from render.common.language import Language
from rules.game import HasTakebacks
from rules.match.house_rules import Takebacks
from rules.match.offers import why_no_draws
from rules.match.step import why_no_rematch


def action_rows(say: Language, record: MatchRecord, *own: Control) -> list[Row]:
    """For a game in play, with its `own` buttons among them."""
    match, here = record.match, (record.id, record.match.position)
    actions, answers = list(own), []
    if match.settings.takebacks is not Takebacks.NONE and isinstance(match.game, HasTakebacks):
        actions.insert(0, button(say("Undo"), "undo", *here))
    if match.offers.draw is None and not why_no_draws(match):
        actions.append(button(say("Offer draw"), "draw", record.id))
    actions.append(button(say("Resign"), "resign", record.id))
    if record.place.is_out_of_reach and match.settings.clock and not match.is_solo:
        # There, only a press lets the bot show that time has run out.
        actions.append(button(say("Claim win"), "claim", record.id))
    if match.offers.undo is not None:
        answers.append(button(say("Allow"), "allow", *here, style=ButtonStyle.success))
        answers.append(button(say("Refuse"), "refuse", *here))
    if match.offers.draw is not None:
        accept = button(say("Accept draw"), "accept-draw", record.id, style=ButtonStyle.success)
        answers += [accept, button(say("Decline draw"), "decline-draw", record.id)]
    # Answers come last, so that they never appear under a finger on its way to another button.
    return [actions, answers]


def rematch_row(say: Language, record: MatchRecord) -> list[Control]:
    if why_no_rematch(record.match):
        return []
    return [button(say("Rematch"), "rematch", record.id, style=ButtonStyle.success)]
