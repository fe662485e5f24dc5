"""Rolling an expression, and the breakdown that shows what became of each die."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from heropoint.dice.operators import Clamp, Explode, Keep, Reroll, Step, Target
from heropoint.dice.parser import parse
from heropoint.dice.sources import SYSTEM_DICE, Die, Draw, source_for
from heropoint.dice.tree import Dice, Expression

_draw_fairly = SYSTEM_DICE.draw


class RolledDie(Struct, frozen=True):
    """One die: the face it showed, the value it counts as (None if set aside), and what happened to it."""

    die: str
    face: int
    value: int | None
    marks: tuple[str, ...] = ()


class Roll(Struct, frozen=True):
    """A rolled expression. `str()` of it is the breakdown, which is only worked out when asked for."""

    total: int
    expression: Expression
    trail: list[Step]

    @property
    def faces(self) -> list[int]:
        """Every face, in the order that gives this roll again when passed as `faces`."""
        return [face for _, fresh in self.trail for face in fresh]

    @property
    def dice(self) -> list[RolledDie]:
        steps = iter(self.trail)
        return [
            RolledDie(str(term.die), face, value, tuple(marks.split()))
            for term in self.expression.terms
            for face, value, marks in zip(*_follow(term, steps), strict=True)
        ]

    @property
    def working(self) -> str:
        """The breakdown without its total: `4d6kh3 [3, 1 dropped, 6, 5] + 2`."""
        steps = iter(self.trail)
        pieces = self.expression.pieces
        text = pieces[0]
        for number, term in enumerate(self.expression.terms, 1):
            if term.operators or term.counted:
                text += f"{_named_faces(term)} [{_marked(term, steps)}]{pieces[number]}"
            else:
                text += f" {list(next(steps)[1])}{pieces[number]}"
        return text

    def __str__(self) -> str:
        if comment := self.expression.comment:
            return f"{self.working} = {self.total}  # {comment}"
        return f"{self.working} = {self.total}"

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    def as_json(self) -> dict[str, Any]:
        return {
            "expression": str(self.expression),
            "total": self.total,
            "faces": self.faces,
            "dice": self.dice,
            "comment": self.expression.comment,
            "breakdown": str(self),
        }


def roll(text: str, faces: Iterable[int] | None = None, seed: int | None = None) -> Roll:
    """Roll dice notation with fair dice, with the `faces` of real dice, or repeatably from a `seed`."""
    if faces is None and seed is None:
        return roll_expression(parse(text), _draw_fairly)
    source = source_for(faces, seed)
    rolled = roll_expression(parse(text), source.draw)
    source.finish()
    return rolled


def roll_expression(expression: Expression, draw: Draw) -> Roll:
    trail: list[Step] = []
    return Roll(expression.root.evaluate(draw, trail), expression, trail)


def _follow(term: Dice, steps: Iterator[Step]) -> tuple[list[int], list[int | None], list[str]]:
    """Each die's face, final value and marks. Of dice that show the same, the earliest is marked."""
    faces = list(next(steps)[1])
    values: list[int | None] = list(faces)
    marks = [""] * len(faces)
    for operator in term.operators:
        affected, fresh = next(steps)
        if fresh:
            faces += fresh
            values += fresh
            marks += [""] * len(fresh)
        waiting: dict[int | None, int] = {}
        for face in affected:
            waiting[face] = waiting.get(face, 0) + 1
        mark = " " + operator.mark
        for index, value in enumerate(values):
            if waiting.get(value):
                waiting[value] -= 1
                marks[index] += mark
                if not isinstance(operator, Explode):
                    values[index] = operator.bound if isinstance(operator, Clamp) else None
    if term.counted:
        for index, value in enumerate(values):
            if value is not None and value in term.counted:
                marks[index] += " counted"
    return faces, values, marks


def _marked(term: Dice, steps: Iterator[Step]) -> str:
    return ", ".join(
        [
            f"{face}{marks}" if value is None or value == face else f"{face}{marks} as {value}"
            for face, value, marks in zip(*_follow(term, steps), strict=True)
        ]
    )


@lru_cache(maxsize=256)
def _named_faces(term: Dice) -> str:
    """Tools differ on whether `<` and `>` are strict, so say which faces were meant."""
    text = ""
    for operator in term.operators:
        if not isinstance(operator, Keep | Clamp) and operator.target.low != operator.target.high:
            verb = "rerolls" if isinstance(operator, Reroll) else "explodes on"
            text += f" ({verb} {_span(operator.target, term.die)})"
    return text


def _span(target: Target, die: Die) -> str:
    faces: Sequence[int] = target.faces_of(die)
    if len(faces) == 1:
        return str(faces[0])
    return f"{faces[0]} {'and' if len(faces) == 2 else 'to'} {faces[-1]}"
