"""The ids of the buttons and forms of `/decks`."""

PREFIX = "decks:"


def button_id(*parts: object) -> str:
    return PREFIX + ":".join(map(str, parts))
