"""The length of text, as Discord's limits count it."""


def units(text: str) -> int:
    """A length that is safe against Discord's limits, which may count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    """At most `limit` units long, ending in an ellipsis if it had to be cut."""
    if units(text) <= limit:
        return text
    if limit < 1:
        return ""
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
