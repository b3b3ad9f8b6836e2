"""One language's words. Whatever words a sentence takes one, by the name `say`.

Babel finds the messages by the names `say`, `say_aloud`, `plural`, `in_context` and `N_`, so a
message must be a literal right there. It is a whole sentence or label, with named placeholders.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from gettext import NullTranslations

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal


@lru_cache(maxsize=1024)  # Every board shows a few numbers, and Babel is slow.
def _decimal(value: float, locale: Locale) -> str:
    return format_decimal(value, locale=locale)


def N_(message: str) -> str:
    """Marks a message that is kept in a constant, and given to `say` later."""
    return message


@dataclass(frozen=True, eq=False)
class Language:
    """There is one object for each language, so it can be part of a cache's key."""

    code: str  # Discord's, such as "pt-BR".
    locale: Locale
    catalogue: NullTranslations

    def __call__(self, message: str, /, **values: object) -> str:
        return self.catalogue.gettext(message).format_map(values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The message gets the number as `{count}`."""
        message = self.catalogue.ngettext(one, many, count)
        return message.format(count=self.number(count), **values)

    def in_context(self, context: str, message: str, /, **values: object) -> str:
        """For English that has several meanings, such as "Draw" or "Turn"."""
        return self.catalogue.pgettext(context, message).format_map(values)

    def listing(self, items: Iterable[str]) -> str:
        """Such as "a, b and c"."""
        is_english = self.locale.language == "en"  # Ours has no comma before "and", as in Britain.
        return format_list(list(items), locale="en_GB" if is_english else self.locale)

    def number(self, value: float) -> str:
        return _decimal(value, self.locale)

    def day(self, day: date) -> str:
        return format_date(day, "long", self.locale)


ENGLISH = Language("en-US", Locale("en", "US"), NullTranslations())
