"""The module random, drawing from the story's generator."""

from __future__ import annotations

import random
import types
from typing import Any

from . import engine, proxies
from .stand_ins import READY_MADE


class StoryRandom(random.Random):
    """Seeds itself from the story's generator in each request, so that draws are replayed."""

    seeded = False

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.seeded, self.gauss_next = a is not None, None
        super().seed(a or 0, version)

    def prepare(self) -> None:
        if not self.seeded:
            self.seed(engine.ask({"op": "random"}))

    def random(self) -> float:
        self.prepare()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.prepare()
        return super().getrandbits(k)


class RandomModule(types.ModuleType):
    """The module random, which is also the story's function of that name."""

    def __getattr__(self, name: str) -> object:
        found = getattr(random, name)
        return getattr(generator, name) if isinstance(getattr(found, "__self__", None), random.Random) else found

    def __call__(self, *args: object) -> object:
        return engine.call(proxies.Namespace("random"), args, {})


generator = StoryRandom()
module = RandomModule("random")


def separate(seed: Any = None) -> random.Random:
    """Returns a generator of its own. Without a seed it takes one from the story's, so that it is replayed too."""
    return random.Random(generator.random() if seed is None else seed)


READY_MADE["renpy.random.Random"] = separate
