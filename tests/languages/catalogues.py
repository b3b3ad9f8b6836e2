"""What can be wrong with a .po file."""

import re
from functools import cache
from gettext import c2py
from string import Formatter

from babel import Locale

from bot import locales
from bot.locales import update

CODES = sorted(file.stem for file in locales.FOLDER.glob("*.po"))

template = cache(update.extract)
catalogue = cache(update.read)

_CODE = re.compile(r"`[^`]*`|(?<![\w/])/[a-z_]+|https?://\S+", re.ASCII)
_MARKUP = re.compile(r"\*\*|__|~~|\|\||[*`<>\[\]\\\n]|^(?:#+|-#|-|\d\.) ", re.MULTILINE)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keyed(messages):
    return {(m.context, *forms(m.id)): m for m in messages if m.id}


def faults(translated, source):
    """Each is one line that names the message."""
    theirs, ours = keyed(translated), keyed(source)
    found = [f"stale: {key[1]!r}" for key in theirs if key not in ours]
    found += [f"missing: {key[1]!r}" for key in ours if key not in theirs]
    for key, message in theirs.items():
        found += [f"{fault}: {key[1]!r}" for fault in message_faults(message, translated)]
    return found + _rule_faults(translated)


def message_faults(message, translated):
    english, texts = forms(message.id)[-1], forms(message.string or "")
    if not any(texts):
        return ["not translated"]
    if message.fuzzy:
        return ["fuzzy"]
    if message.pluralizable and (len(texts) != translated.num_plurals or not all(texts)):
        return [f"needs {translated.num_plurals} plural forms"]
    found = []
    for form, text in enumerate(texts):
        # A form that stands for one number alone may spell it out.
        spelt = {"{count}"} if message.pluralizable and _is_for_one(translated, form) else set()
        if (used := _placeholders(text)) is None or used | spelt != _placeholders(english) | spelt:
            found.append("other placeholders")
        if sorted(_CODE.findall(text)) != sorted(_CODE.findall(english)):
            found.append("a changed command or option")
        elif sorted(_MARKUP.findall(text)) != sorted(_MARKUP.findall(english)):
            found.append("other markup or line breaks")
        if text != text.strip() and english == english.strip():
            found.append("a space at one end")
    return list(dict.fromkeys(found))


def _placeholders(text):
    try:
        fields = [field for _, *field in Formatter().parse(text) if field[0] is not None]
    except ValueError:
        return None
    return {f"{{{name}{spec}{conversion or ''}}}" for name, spec, conversion in fields}


def _is_for_one(translated, form):
    return list(map(_rule(translated.plural_expr), range(200))).count(form) == 1


_rule = cache(c2py)


def _rule_faults(translated):
    """Numbers that the language treats alike must share a form, and no others."""
    rule, kind = _rule(translated.plural_expr), translated.locale.plural_form
    if translated.locale.language == "vi":  # Its nouns have no plural, though CLDR lists a "one".
        kind = Locale("ja").plural_form
    pairs = {(rule(number), kind(number)) for number in range(200)}
    is_right = len(pairs) == len({form for form, _ in pairs}) == len({kind for _, kind in pairs})
    is_in_range = all(form < translated.num_plurals for form, _ in pairs)
    return [] if is_right and is_in_range else [f"wrong Plural-Forms: {translated.plural_forms}"]
