"""What a game finds in place of the parts of Ren'Py that the engine does not have."""

from __future__ import annotations


class Signal(BaseException):
    """The story leaves the block: it waits for the player, jumps or ends."""


class Placeholder:
    """Stands for drawing code, which never runs: every use gives itself."""

    def __getattr__(self, name: str) -> Placeholder:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **keywords: object) -> Placeholder:
        return self

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Displayable,)


class Displayable:
    """The base of a custom displayable, which the engine draws as a placeholder."""

    def __init__(self, *args: object, **properties: object) -> None:
        pass


PLACEHOLDER = Placeholder()
BASES = {name: type(name, (), {"__module__": "store"}) for name in ("Action", "BarValue", "InputValue", "NoRollback")}
# Names that the engine leaves to this side.
READY_MADE: dict[str, object] = {
    **BASES,
    "true": True,
    "false": False,
    "none": None,
    **{f"python_{cls.__name__}": cls for cls in (object, list, dict, set)},
    **{f"renpy.TEXT_{name}": i + 1 for i, name in enumerate(("TEXT", "TAG", "PARAGRAPH", "DISPLAYABLE"))},
    **{f"renpy.{name}": PLACEHOLDER for name in ("Container", "Render", "display", "render", "redraw", "text")},
    "renpy.Displayable": Displayable,
    "renpy.IgnoreEvent": type("IgnoreEvent", (Exception,), {}),
    "ui.Action": BASES["Action"],
}
