"""Pickles that name only what a save may hold."""

from __future__ import annotations

import base64
import builtins
import enum
import io
import pickle
import types
from collections.abc import Sequence
from typing import Any

from . import mirrors, names, proxies

# What a pickle may name, beside the game's own classes and the built-in exceptions.
ALLOWED = {
    "builtins": "bool bytearray bytes complex dict float frozenset int list object range set slice str tuple",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date datetime time timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "random": "Random",
    "re": "_compile",
    "types": "SimpleNamespace",
    "uuid": "UUID",
}
MAX_CHECKED = 4096

checked: set[str] = set()


class Inert:
    """What each class in a pickle stands for while the pickle is checked."""

    def __new__(cls, *args: object, **keywords: object) -> Any:
        return object.__new__(cls)

    def accept(self, first: object, second: object = None) -> None:
        pass

    __setstate__ = __setitem__ = append = extend = add = accept


class Unpickler(pickle.Unpickler):
    """Admits only the allowed types. Without parts it runs nothing, and only checks."""

    def __init__(self, data: str, parts: Sequence[object] | None) -> None:
        super().__init__(io.BytesIO(base64.b64decode(data, validate=True)))
        self.parts = parts

    def find_class(self, module: str, name: str) -> Any:
        found = vars(builtins).get(name) if module == "builtins" else None
        is_exception = isinstance(found, type) and issubclass(found, Exception)
        if name not in ALLOWED.get(module, "").split() and not is_exception:
            raise pickle.UnpicklingError(f"{module}.{name} is not among the types that a save may hold")
        return Inert if self.parts is None else super().find_class(module, name)

    def persistent_load(self, pid: Any) -> Any:
        if isinstance(pid, int):  # A check fails if the pickle goes on to call or change it.
            return None if self.parts is None else self.parts[pid]
        if pid not in names.classes:
            raise pickle.UnpicklingError(f"{str(pid).partition('#')[0]} is not a class that an init python block defines")
        return Inert if self.parts is None else names.classes[pid]


class Pickler(pickle.Pickler):
    """Pickles one object. What has an identity of its own is left to parts."""

    def __init__(self, root: object) -> None:
        self.out = io.BytesIO()
        super().__init__(self.out, protocol=4)
        self.parts: list[object] = []
        self.begun = isinstance(root, type)
        self.dump(root)
        self.data = base64.b64encode(self.out.getvalue()).decode()

    def persistent_id(self, obj: object) -> object:
        if not self.begun:
            self.begun = True
        elif isinstance(obj, type):
            return names.name_of(obj) if names.is_own(obj) else None
        elif stands_apart(obj):
            self.parts.append(obj)
            return len(self.parts) - 1
        return None

    def reducer_override(self, obj: object) -> Any:
        return (type(obj), (obj.value,)) if isinstance(obj, enum.Enum) else NotImplemented


def stands_apart(obj: object) -> bool:
    if id(obj) in mirrors.by_id or id(obj) in names.by_id:
        return True
    if type(obj) in mirrors.KINDS:  # One that nothing else knows may be a by-product of pickling.
        return False
    apart = (proxies.Record, proxies.Function, types.ModuleType, types.MethodType)
    return isinstance(obj, apart) or proxies.is_own_function(obj) or mirrors.form_of(type(obj)) != "value"


def check(data: str) -> None:
    if data not in checked:
        Unpickler(data, None).load()
        if len(checked) > MAX_CHECKED:
            checked.clear()
        checked.add(data)


def pickled(obj: object) -> list[Any]:
    """Returns a pickle that would load and its parts, or else None and the reason."""
    try:
        pickler = Pickler(obj)
        check(pickler.data)
    except Exception as error:  # noqa: BLE001 - pickling runs the game's own code.
        return [None, str(error)]
    return [pickler.data, *pickler.parts]
