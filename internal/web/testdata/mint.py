"""A module of a game's own, for a test to import in a browser."""


def strike(coin: int) -> int:
    return abs(coin)
