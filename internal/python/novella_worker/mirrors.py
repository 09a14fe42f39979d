"""The objects that both sides hold, each under a number."""

from __future__ import annotations

import collections
import enum
import itertools
import random
import types
from collections.abc import Iterator
from typing import Any

from . import names, pickles

CONTAINERS: dict[str, type] = {"list": list, "dict": dict, "set": set, "cell": types.CellType}
KINDS = {cls: kind for kind, cls in CONTAINERS.items()}

by_number: dict[int, Mirror] = {}
by_id: dict[int, Mirror] = {}
fresh: list[Mirror] = []  # Those that the engine has yet to be told of.
lasting: set[int] = set()  # The numbers of those that the definitions made.
numbers = itertools.count(-1, -1)


def form_of(cls: type) -> str:
    """Says how objects of a class are held: by their attributes, as a pickle that changes, or as one that does not."""
    if issubclass(cls, (list, dict, set, collections.deque, bytearray, random.Random)):
        return "box"
    if cls is types.SimpleNamespace:
        return "instance"
    if not names.is_own(cls) or issubclass(cls, (tuple, str, int, float, bytes, frozenset, enum.Enum, BaseException)):
        return "value"
    special = ("__slots__", "__getstate__", "__reduce__", "__reduce_ex__", "__getattribute__")
    plain = all(name not in vars(base) for base in cls.__mro__ if names.is_own(base) for name in special)
    return "instance" if plain else "box"


def blank(cls: Any) -> object:
    """Returns an object of a class without running any of the game's code."""
    return next(base for base in cls.__mro__ if not names.is_own(base)).__new__(cls)


def overwrite(old: Any, new: Any) -> None:
    """Makes one object like another of its class, keeping its identity."""
    if isinstance(old, collections.deque):
        collections.deque.__init__(old, new, new.maxlen)
    elif isinstance(old, random.Random):
        old.setstate(new.getstate())
    containers: tuple[Any, ...] = (list, bytearray, set, collections.OrderedDict, dict)
    for cls in [cls for cls in containers if isinstance(old, cls)][:1]:
        cls.clear(old)
        cls.__init__(old, new.items() if isinstance(new, dict) else new)
    for base in type(old).__mro__:
        for slot in vars(base).values():
            if isinstance(slot, types.MemberDescriptorType) and slot.__name__[:2] != "__" and hasattr(new, slot.__name__):
                slot.__set__(old, slot.__get__(new))
    if hasattr(old, "__dict__"):
        vars(old).clear()
        vars(old).update(vars(new))


def class_data(cls: type) -> dict[str, object]:
    if issubclass(cls, (enum.Enum, tuple)):
        return {}
    return {k: v for k, v in vars(cls).items() if not k.startswith(("__", "_abc_")) and not hasattr(type(v), "__get__")}


class Mirror:
    """An object that the engine holds too, with its contents as both last agreed."""

    def __init__(self, obj: Any, number: int, form: str, variable: str) -> None:
        self.obj, self.number, self.form = obj, number, form
        self.kind = {"instance": "dict", "class": "dict", "box": "cell"}.get(form, form)
        self.variable = variable  # Through which it was reached, for messages.
        self.agreed: list[Any] | None = None

    def contents(self) -> list[Any]:
        """Returns the items, the keys and then the values, or a pickle and its parts."""
        obj, form = self.obj, self.form
        if form in ("list", "set"):
            return [*obj]
        if form == "cell":
            return [] if obj == types.CellType() else [obj.cell_contents]
        if form == "box":
            return pickles.pickled(obj)
        entries = obj if form == "dict" else vars(obj) if form == "instance" else class_data(obj)
        return [*entries, *entries.values()]

    def fill(self, items: list[Any]) -> None:
        obj, form = self.obj, self.form
        entries = zip(items, items[len(items) // 2 :])
        if form == "list":
            obj[:] = items
        elif form == "cell" and items:
            obj.cell_contents = items[0]
        elif form == "cell":
            del obj.cell_contents
        elif form == "box":
            overwrite(obj, items[0])
        elif form == "class":
            for name in class_data(obj):
                type.__delattr__(obj, name)
            for name, value in entries:
                type.__setattr__(obj, name, value)
        else:
            target = vars(obj) if form == "instance" else obj
            target.clear()
            target.update(items if form == "set" else entries)


def mirror_of(obj: object, form: str) -> list[object]:
    if id(obj) not in by_id:
        fresh.append(add(obj, next(numbers), form))
    mirror = by_id[id(obj)]
    mirror.variable = mirror.variable or names.variable
    return [mirror.kind, mirror.number]


def add(obj: object, number: int, form: str) -> Mirror:
    mirror = by_number[number] = by_id[id(obj)] = Mirror(obj, number, form, names.variable)
    return mirror


def take_fresh() -> Iterator[Mirror]:
    while fresh:
        yield fresh.pop()


def forget() -> None:
    """Drops all but those of the definitions."""
    for number in by_number.keys() - lasting:
        del by_id[id(by_number.pop(number).obj)]
