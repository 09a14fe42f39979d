"""Runs inside Ren'Py, does the task that BENCH_TASK names, and reports its figures."""

import ast
import hashlib
import json
import os
import statistics
import time
from pathlib import Path
from typing import Any, Callable, NoReturn

import renpy  # type: ignore[import-not-found]

TASK = os.environ["BENCH_TASK"]
SKIPS = TASK in ("skip", "stretch")
SKIPPED_LINES = 3000
# As in probe.go, in seconds.
SETTLING, IDLING, READING = 3.0, 5.0, 0.1
SAVES = 5


def report(figures: dict[str, float]) -> NoReturn:
    Path(os.environ["BENCH_FIGURES"]).write_text(json.dumps(figures))
    os._exit(0)


def wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """Replace a function with a wrapper, which is given the original first."""
    original = getattr(owner, name)
    setattr(owner, name, lambda *args, **keywords: wrapper(original, *args, **keywords))


def compile_anywhere(original: Callable[..., Any], place: Any, tree: ast.AST) -> Any:
    """Python 3.11 refuses the line ranges that Ren'Py 8.0 gives to a screen's expressions."""
    for node in ast.walk(tree):
        if "end_lineno" in node._attributes:
            for name in ("lineno", "end_lineno", "col_offset", "end_col_offset"):
                setattr(node, name, 1)
    return original(place, tree)


def keep_compiled(original: Callable[..., Any], script: Any, folder: str, name: str) -> Any:
    """Debian's build reads compiled scripts, but has had the writing of them taken out."""
    loaded = original(script, folder, name)
    if folder == renpy.config.gamedir and name.endswith((".rpy", ".rpym")) and loaded[1]:
        source = Path(folder, name)
        if Path(f"{source}c").exists():
            print(f"{name} was parsed in spite of its compiled file", flush=True)
            os._exit(1)
        with open(f"{source}c", "wb") as compiled:
            script.write_rpyc_header(compiled)
            for slot in (1, 2):  # Only the second is read, but it is found by way of the first.
                script.write_rpyc_data(compiled, slot, renpy.script.dumps(loaded))
            script.write_rpyc_md5(compiled, hashlib.md5(source.read_bytes()).digest())
    return loaded


def install() -> None:
    wrap(renpy.sl2.slast, "compile_expr", compile_anywhere)
    wrap(renpy.script.Script, "load_file", keep_compiled)


class Player:
    """Stands in for a player. Ren'Py calls tick twenty times a second."""

    def __init__(self) -> None:
        self.lines = 0
        self.started = False
        self.since = 0.0  # When the present step of the task began.
        self.cpu: float | None = None
        self.idle: float | None = None
        self.saves: list[float] = []

    def draw(self, original: Callable[..., Any], *args: Any) -> None:
        original(*args)
        if renpy.exports.get_screen("main_menu"):
            if TASK == "start" or self.lines:
                report({})
            self.started = True
        elif choice := renpy.exports.get_screen("choice"):
            renpy.exports.end_interaction(choice.scope["items"][0].action.value)

    def say(self, original: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
        self.lines += 1
        if SKIPS and self.lines == 2 + SKIPPED_LINES:
            report({"lines/s": SKIPPED_LINES / (time.monotonic() - self.since)})
        if not SKIPS or self.lines <= 2:
            self.since = time.monotonic()
        if SKIPS and self.lines >= 2:
            renpy.config.skipping = "fast"
        return original(*args, **keywords)

    def tick(self) -> None:
        passed = time.monotonic() - self.since
        if renpy.exports.get_screen("main_menu"):
            if self.started and not self.lines:
                renpy.exports.jump_out_of_context("start")
        elif not renpy.exports.get_screen("say"):
            pass
        elif TASK == "wait":
            self.wait(passed)
        elif passed > READING:
            renpy.exports.end_interaction(True)

    def wait(self, passed: float) -> None:
        if self.cpu is None:
            if passed > SETTLING:
                self.since, self.cpu = time.monotonic(), time.process_time()
        elif self.idle is None:
            if passed > IDLING:
                self.idle = 100 * (time.process_time() - self.cpu) / passed
        elif len(self.saves) == SAVES:
            report({"%": self.idle, "ms": 1000 * statistics.median(self.saves)})
        elif passed > 0.5:
            began = time.monotonic()
            renpy.exports.take_screenshot()
            renpy.exports.save("quick-1")
            self.since = time.monotonic()
            self.saves.append(self.since - began)


def begin() -> None:
    renpy.config.developer = False
    if TASK != "lint":
        player = Player()
        renpy.game.preferences.skip_unseen = True
        wrap(renpy.display.core.Interface, "draw_screen", player.draw)
        wrap(renpy.character, "display_say", player.say)
        renpy.config.periodic_callbacks.append(player.tick)
