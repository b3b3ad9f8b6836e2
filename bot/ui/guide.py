"""Help, and the illustrated rules of both games."""

from functools import cache

from bot.ui.screen import Screen, button
from render.classic.guide import classic_rules_picture
from render.common.picture import Picture
from render.tiles.guide import tile_rules_pictures
from rules.games import Kind

HELP = """\
## Four in a Row
`/challenge` a friend, or anyone. Then tap a number to drop a disc.
`/computer` plays you at five levels, with hints.
`/tiles` opens the tile game: 2 to 4 players, secret missions.
`/puzzle` is a new win to find each day.
`/rules` explains both games.
### During a game
`/board` brings it back to the bottom. `/resign` gives it up.
### Afterwards
`/leaderboard`, `/stats` and `/history` show who is on top.
`/replay` animates a game, and `/review` shows where it was won.
### Also
`/privacy`: your data, and turning challenges or pings off.
`/stop` and `/settings` are for moderators.
-# Not affiliated with Hasbro."""

_RULES = {
    Kind.CLASSIC: """\
## Four in a Row
Take turns to drop a disc into one of seven columns: tap its number, as a button or a reaction. \
**Four of your discs in a line win**: across, up or diagonally. A full board is a draw.
### House rules, as options of `/challenge`
- **Best of** 3, 5 or 7: a win is a point and a draw half. The first move alternates.
- **Clock**: 10 to 60 seconds a move, and 2 minutes for your first. Running out loses.
- **Takebacks**: one each, or any number if your opponent allows. They make a game casual.
- **First**: the challenger, the opponent or a coin.
### Good to know
A game that ends before both have moved is cancelled. Only 10 games a day between the same two \
players are rated.""",
    Kind.TILES: """\
## The tile game
You hold two secret **missions**: a colour and a shape. **The first to complete four wins.**
1. Press **Play** to see the flipped tile and your missions.
2. Choose a free cell beside a tile, and **Turn** your tile as you like.
3. Use its power-up if you wish, then **Confirm**.

A shape is four dots of one colour, across any tiles: a **row** (diagonals too), a **square** or \
an **L**. It must be new this turn, and only the player on turn scores. If the tiles run out, \
the most missions win.
### Power-ups, which work only as the tile is placed
- 🌈 **Four-colour dot**: choose its colour, for good.
- 🔄 **Rotate**: turn another tile, unless it has tiles on all four sides.
- ➕ **Cross**: go on top of a tile. Only the top one counts.
- ➖ **Minus**: remove another tile.
### Variants, as options of `/tiles`
- **Younger Players**: no missions. Any shape in any colour earns a card, one a turn.
- **Open Missions**: everyone's missions are shown.
- **Double-Handed**: take two tiles, play one and discard the other.
-# The 55 tile faces are this bot's own design.""",
}


def rules_screen(kind: Kind) -> Screen:
    other, label = (
        (Kind.TILES, "Tile game") if kind is Kind.CLASSIC else (Kind.CLASSIC, "Four in a Row")
    )
    row = [button(f"{label} rules", "rules", other)]
    return Screen(_RULES[kind], _pictures(kind), [row], as_text=lambda _: "")


@cache
def _pictures(kind: Kind) -> list[Picture]:
    return [classic_rules_picture()] if kind is Kind.CLASSIC else tile_rules_pictures()
