"""The private panel for a user's own data."""

import gzip
import json
from collections.abc import Mapping, Set

from discord import ButtonStyle

from bot.store.privacy import Topic
from bot.store.servers import KEPT_AFTER_LEAVING
from bot.ui.markup import dotted, lines
from bot.ui.screen import Screen, button

_COMPRESS_OVER = 8 * 1024 * 1024  # Discord takes 10 MiB.


def privacy_screen(opt_outs: Set[Topic], notice_url: str | None) -> Screen:
    states = {topic: "off" if topic in opt_outs else "on" for topic in Topic}
    flips = {topic: "on" if topic in opt_outs else "off" for topic in Topic}
    content = lines(
        "🔒 **Your data**",
        "I keep your Discord id, display name, games, ratings and puzzle streak. I keep none of"
        f" your messages. A server's data goes {KEPT_AFTER_LEAVING.days} days after I leave it.",
        notice_url and f"Privacy notice: <{notice_url}>",
        dotted(*(f"{topic.title()}: **{state}**" for topic, state in states.items())),
    )
    rows = [
        [button(f"Turn {topic} {flip}", "opt", topic, flip) for topic, flip in flips.items()],
        [
            button("Export my data", "export"),
            button("Delete my data", "privacy", "delete", style=ButtonStyle.danger),
        ],
    ]
    return Screen(content, rows=rows)


def delete_question() -> Screen:
    row = [button("Delete", "erase", style=ButtonStyle.danger), button("Back", "privacy", "main")]
    return Screen(
        "**Delete your data, on every server?** Your live games are resigned. Your name, ratings,"
        " history and streaks go, and your opponents' games show a deleted player. Your opt-outs"
        " stay. This cannot be undone.",
        rows=[row],
    )


def deleted(completely: bool) -> str:
    if completely:
        return "✅ Your data is deleted."
    return "✅ Your data is deleted. A game still running will let you go within two minutes."


def export_screen(data: Mapping[str, object]) -> Screen:
    name, body = "four-in-a-row.json", json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(body) > _COMPRESS_OVER:
        name, body = f"{name}.gz", gzip.compress(body)
    return Screen("Here is everything that I keep about you. Times are UTC.", document=(name, body))
