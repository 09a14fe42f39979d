"""The names by which a save refers to a game's code and constants."""

from __future__ import annotations

from typing import Any

from .stand_ins import Displayable

classes: dict[str, type] = {}
constants: dict[str, object] = {}
by_id: dict[int, str] = {}  # Of classes and constants.
game_modules: set[str] = set()  # Those of the game's own files that have been imported.
defining = True  # The definitions have not ended.
variable = ""  # Being encoded or decoded.


def is_own(cls: type) -> bool:
    return cls.__module__.partition(".")[0] == "store" or cls.__module__ in game_modules or cls is Displayable


def name_of(obj: Any) -> str:
    """Names code or a constant. What the definitions named is found again in another run."""
    if id(obj) not in by_id:
        name = base = getattr(obj, "__qualname__", None) if callable(obj) else None
        if not isinstance(name, str):
            name = base = variable or type(obj).__name__
        elif getattr(obj, "__module__", None) in game_modules:
            name = base = f"{obj.__module__}.{name}"
        count = 1
        while name in constants:
            count += 1
            name = f"{base}#{count}"
        by_id[id(obj)], constants[name] = name, obj
        if isinstance(obj, type) and is_own(obj) and defining:
            classes[name] = obj
    return by_id[id(obj)]
