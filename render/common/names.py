"""Players' names as text."""

import unicodedata
from functools import lru_cache

_LONGEST = 32
_JOINERS = "\u200c\u200d"  # Emoji and several scripts need these two invisible characters.
_BLANKS = f" {_JOINERS}\u115f\u1160\u2800\u3164\uffa0"  # What an invisible name is made of.


@lru_cache(maxsize=4096)  # Each board asks several times.
def visible_name(name: str) -> str:
    """Without control characters or those that turn the text around. Empty if nothing shows."""
    visible = "".join(
        character
        for character in " ".join(name.split())
        if character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    name = visible.strip()[:_LONGEST].rstrip()
    return name if name.strip(_BLANKS) else ""
