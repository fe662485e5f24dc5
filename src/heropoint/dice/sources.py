"""Where faces come from: the operating system, a seed, or real dice typed in."""

import os
import random
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from typing import Protocol

from msgspec import Struct

from heropoint.errors import Error

_FIRST_BLOCK = 64
_LARGEST_BLOCK = 8192


class Die(Struct, frozen=True, cache_hash=True):
    """A fair die with a face for each number from `low` to `high`."""

    low: int
    high: int

    @property
    def faces(self) -> range:
        return range(self.low, self.high + 1)

    def __str__(self) -> str:
        return "dF" if self == FATE else f"d{self.high}"


FATE = Die(-1, 1)

Draw = Callable[[Die, int], Sequence[int]]


class Source(Protocol):
    def draw(self, die: Die, count: int, /) -> Sequence[int]:
        """The faces of `count` such dice, in a sequence that can be a dictionary's key."""

    def finish(self) -> None:
        """Called once the whole roll is made, to refuse faces that were left over."""


class RandomDice:
    """Fair dice: the operating system's randomness, or a repeatable run if given a seed.

    Faces are drawn in blocks. Reading a block is one atomic call, so threads never share a face.
    """

    def __init__(self, seed: int | None = None) -> None:
        # Random() drops the sign of a number, but not that of its text.
        self._random = random.SystemRandom() if seed is None else random.Random(str(seed))
        self._blocks: dict[Die, BytesIO] = {}

    def draw(self, die: Die, count: int, /) -> Sequence[int]:
        block = self._blocks.get(die)
        if block is not None and len(faces := block.read(count)) == count:
            return faces
        if die.low != 1 or die.high > 255:
            return tuple(self._random.randint(die.low, die.high) for _ in range(count))
        # Blocks grow with use, so that a source made for one roll stays cheap.
        spare = _FIRST_BLOCK if block is None else min(2 * block.tell() + _FIRST_BLOCK, _LARGEST_BLOCK)
        fresh = b""
        while len(fresh) < count + spare:
            fresh += self._random.randbytes(count + spare).translate(*_byte_faces(die.high))
        self._blocks[die] = BytesIO(fresh[count:])
        return fresh[:count]

    def finish(self) -> None:
        """Random dice have nothing left over."""

    def forget(self) -> None:
        """Throw away the faces drawn ahead."""
        self._blocks.clear()


@lru_cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the top bytes to discard because they would favour low faces."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class TypedDice:
    """The faces of real dice, handed out in the order given."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    @property
    def exhausted(self) -> bool:
        return self._used == len(self._faces)

    def draw(self, die: Die, count: int, /) -> Sequence[int]:
        faces = self._faces[self._used : self._used + count]
        for face in faces:
            if type(face) is not int or face not in die.faces:
                raise Error(f"A {die} has no face {face!r}. Give a number from {die.low} to {die.high}.")
        if missing := count - len(faces):
            raise Error(f"Too few faces: the roll needs {missing} more {die}. Give one face for each die.")
        self._used += count
        return faces

    def finish(self) -> None:
        if not self.exhausted:
            raise Error(
                f"Too many faces: the roll takes {self._used}, not {len(self._faces)}. "
                "Give one face for each die."
            )


SYSTEM_DICE = RandomDice()
if hasattr(os, "register_at_fork"):
    # A forked child would otherwise roll the same faces as its parent.
    os.register_at_fork(after_in_child=SYSTEM_DICE.forget)


def source_for(faces: Iterable[int] | None = None, seed: int | None = None) -> Source:
    """Real dice if there are `faces`, a repeatable run if there is a `seed`, or else fair dice."""
    if faces is None:
        return SYSTEM_DICE if seed is None else RandomDice(seed)
    if not isinstance(faces, Iterable):
        raise Error(f"Faces are a list, with one for each die. Write [{faces!r}].")
    if seed is not None:
        raise Error("Faces are dice already rolled, so a seed has nothing to do. Give one or the other.")
    return TypedDice(faces)


def chosen_source(source: Source, seed: int | None) -> Source:
    """For the `roll(source, seed)` methods that people call."""
    if not hasattr(source, "draw"):
        raise Error("roll() takes seed=N or a RandomDice. For real dice, call judge() with their faces.")
    return source if seed is None else RandomDice(seed)
