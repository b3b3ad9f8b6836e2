"""Users who press whatever they can see. They know no command and no control by name."""

from collections import Counter, deque
from copy import deepcopy

import discord
import simcord
from discord import AppCommandOptionType as Option
from discord import ButtonStyle as Style
from discord import ComponentType as Control
from simcord._modal import _modal_controls
from simcord.actors import _component_interaction
from simcord.interactions import command_leaves

from tests.stories.random_play.places import kind_of, pressable

TEXTS = ("4453", "1212121", "44444444", "0", "Friday **cup** @everyone", "كأس 🏆", "`" * 90)
NUMBERS = (0, 1, 1, 2, 3, 5, 10**9)
# How much a button's colour draws someone who wants to get on. A menu has none.
_KEEN = {Style.danger.value: 1e-9, Style.success.value: 20, Style.primary.value: 8, None: 12}


class Visitors:
    def __init__(self, club, places, rng):
        self._club, self._places, self._rng = club, places, rng
        self.used = Counter()  # Commands, and kinds of control.
        self.trail = deque(maxlen=25)

    def offered(self, seat):
        """The slash commands there, by name."""
        commands = self._places.commands(seat)
        return {" ".join(path): leaf for c in commands for path, leaf in command_leaves(c)}

    async def command(self, seat):
        """The less a command has been used, the likelier it is."""
        offered, menus = (
            self.offered(seat),
            self._places.commands(seat, discord.AppCommandType.user),
        )
        if not (names := [*offered, *(menu["name"] for menu in menus if seat.channel.guild)]):
            return None
        (name,) = self._rng.choices(names, [1 / (1 + self.used[f"/{n}"]) ** 3 for n in names])
        if name in offered:
            return await self.slash(seat, name, **self.options(seat, offered[name]))
        target = self._rng.choice(self._places.members)
        act = seat.actor.context_menu(seat.channel, name, target)
        return await self._do(seat, f"/{name}", act, target.name)

    def options(self, seat, command):
        return {
            option["name"]: self._value(seat, option)
            for option in command.get("options", ())
            if option.get("required") or self._rng.random() < 0.4
        }

    async def slash(self, seat, name, /, **options):
        where = [seat.channel] if seat.channel.guild else []
        return await self._do(seat, f"/{name}", seat.actor.slash(*where, name, **options), options)

    async def press(self, seat, message, *, keenly=False):
        """Keenly, a control is chosen by its colour, and otherwise by how new its kind is."""
        controls = pressable(message)
        draws = [_KEEN.get(c.get("style"), 1) if keenly else self._novelty(c) for c in controls]
        (control,) = self._rng.choices(controls, draws)
        return await self.use(seat, message, control)

    async def use(self, seat, message, control):
        handle, chosen = simcord.ResponseMessage(self._club.env, message), None
        if control["type"] == Control.button.value:
            act = seat.actor.click(handle, custom_id=control["custom_id"])
        else:
            chosen = self._chosen(seat, control)
            act = seat.actor.select(handle, chosen, custom_id=control["custom_id"])
        return await self._do(seat, kind_of(control), act, control["custom_id"], chosen)

    async def press_twice(self, seat, message):
        """The second press is on the message as it was, which SimCord's actors would refuse."""
        as_it_was = deepcopy(message)
        buttons = [c for c in pressable(message) if c["type"] == Control.button.value]
        for button in self._rng.sample(buttons, min(1, len(buttons))) * 2:
            if self._places.message(seat.channel.id, message.id):
                data = {"custom_id": button["custom_id"], "component_type": button["type"]}
                act = _component_interaction(seat.actor, as_it_was, data)
                await self._do(seat, kind_of(button), act, button["custom_id"], "doubled")

    async def react(self, seat, message):
        reaction = self._rng.choice(message.reactions)
        self.used["reaction"] += 1
        self.trail.append(f"{seat}: reaction {reaction.emoji}")
        handle, is_on = simcord.ResponseMessage(self._club.env, message), reaction.user_ids
        await seat.actor.set_reaction(handle, reaction.emoji, reacted=seat.actor.id not in is_on)

    async def _do(self, seat, kind, act, *details):
        """Gives the answer, if it has something to press."""
        self.used[kind] += 1
        self.trail.append(f"{seat}: {kind} {details}")
        result = await act
        assert result.acknowledged, "An interaction got no answer."
        if result.modal:
            filled = {c["custom_id"]: self._filled(seat, c) for c in _modal_controls(result.modal)}
            return await self._do(seat, "form", seat.actor.submit_modal(result, filled), filled)
        answers = [answer for answer in (result.response, *result.followups) if answer]
        assert answers or not kind.startswith("/"), "A command left nothing to read."
        assert not any(answer.flags.loading for answer in answers), "The bot is still thinking."
        self.trail[-1] += f" -> {[answer.content[:80] for answer in answers]}"
        stored = (self._places.message(seat.channel.id, a.id) for a in reversed(answers))
        return next((message for message in stored if message and pressable(message)), None)

    def _novelty(self, control):
        return 1 / (1 + self.used[kind_of(control)])

    def _value(self, seat, option):
        rng, kind = self._rng, Option(option["type"])
        if option.get("choices"):
            return rng.choice(option["choices"])["value"]
        if kind is Option.boolean:
            return rng.random() < 0.5
        if kind is Option.string:
            return self._text(option)
        if kind in (Option.integer, Option.number):
            least, most = option.get("min_value", -1), option.get("max_value", 2**53 - 1)
            return min(max(rng.choice((least, most, *NUMBERS)), least), most)
        return rng.choice(self._things(seat, kind.name))

    def _text(self, field):
        text = self._rng.choice(TEXTS)[: field.get("max_length")]
        return text.ljust(field.get("min_length") or 0, "4")

    def _filled(self, seat, field):
        is_text = field["type"] == Control.text_input.value
        return self._text(field) if is_text else self._chosen(seat, field)

    def _chosen(self, seat, menu):
        if "options" in menu:
            values = [option["value"] for option in menu["options"]]
        else:
            values = self._things(seat, Control(menu["type"]).name.removesuffix("_select"))
        most = min(menu.get("max_values", 1), len(values))
        return self._rng.sample(values, self._rng.randint(menu.get("min_values", 1), most))

    def _things(self, seat, kind):
        if kind == "channel":
            return self._places.channels
        if kind == "role":
            return list(self._club.guild.roles.values())
        bot = simcord.UserHandle(self._club.env, self._club.env.backend.bot_user)
        return [bot, *(m if seat.channel.guild else m.user for m in self._places.members)]
