"""Exact odds of a check: judge every way that the dice can fall, and add up the weights."""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import replace

from heropoint import dice
from heropoint.checks.judge import Verdict, listed_modifiers, settle
from heropoint.checks.results import Modifier, Odds
from heropoint.checks.stacking import bonus_of, stack
from heropoint.dice.exact.sums import combine
from heropoint.errors import Error

if TYPE_CHECKING:
    from heropoint.checks.check import Check

MAX_CASES = 50_000
_MAX_DICE_WORK = 0.1e9


def verdicts(check: "Check") -> tuple[list[tuple[Verdict, int]], int]:
    """Each verdict with its weight, and the denominator of those weights."""
    own, bonuses = _distribution(check.dice), _bonuses(check)
    _limit_cases(len(own.weights) * len(bonuses.weights) * (1 + len(check.declared)))
    weighted = [
        (settle(check, rolled, bonus), ways * bonus_ways)
        for rolled, ways in own.weights.items()
        for bonus, bonus_ways in bonuses.weights.items()
    ]
    return weighted, own.denominator * bonuses.denominator


def count_cases(check: "Check") -> int:
    """How many falls of the dice `verdicts` has to grade."""
    return len(_distribution(check.dice).weights) * len(_bonuses(check).weights)


def odds_of(check: "Check") -> Odds:
    weighted, denominator = verdicts(check)
    weights: Counter[str | None] = Counter()
    for verdict, weight in weighted:
        weights[verdict.grade.id if verdict.grade else None] += weight
    scale = check.rules.scale
    passing = sum(weights[grade.id] for grade in scale.values() if grade.passed)
    modifiers = listed_modifiers(check, stack(check.modifiers, check.rules.stacking), check.declared)
    return Odds(
        character=check.sheet.name,
        skill=check.subject.name,
        dice=check.dice,
        dice_reason=check.dice_reason,
        modifiers=modifiers,
        bonus=bonus_of(modifiers),
        dc=check.dc,
        dc_reason=check.dc_reason,
        grades={grade: Fraction(weights[grade], denominator) for grade in scale},
        passed=None if weights[None] else Fraction(passing, denominator),
        omitted=1 - Fraction(weights.total(), denominator),
        assumed=check.assumed,
    )


@lru_cache(maxsize=256)
def _distribution(notation: str) -> dice.Distribution:
    return dice.odds(notation, max_work=_MAX_DICE_WORK)


def _bonuses(check: "Check") -> dice.Distribution:
    """What the modifiers can come to. Stacking only compares those of one type, so types are apart."""
    if not any(modifier.dice for modifier in check.modifiers):
        return dice.certain(bonus_of(stack(check.modifiers, check.rules.stacking)))
    groups: dict[object, list[Modifier]] = defaultdict(list)
    for index, modifier in enumerate(check.modifiers):
        groups[modifier.type or index].append(modifier)
    bonuses = dice.certain(0)
    for group in groups.values():
        stacked = _stacked(group, check)
        _limit_cases(len(bonuses.weights) * len(stacked.weights) // 10)
        bonuses = combine(bonuses, stacked, operator.add)
    return bonuses


def _stacked(group: Sequence[Modifier], check: "Check") -> dice.Distribution:
    each = [
        _distribution(modifier.dice) if modifier.dice else dice.certain(modifier.value) for modifier in group
    ]
    _limit_cases(math.prod(len(values.weights) for values in each) * len(group))
    weights: Counter[int] = Counter()
    for case in product(*(values.weights.items() for values in each)):
        rolled = [replace(modifier, value=value) for modifier, (value, _) in zip(group, case, strict=True)]
        weights[bonus_of(stack(rolled, check.rules.stacking))] += math.prod(weight for _, weight in case)
    return dice.Distribution(dict(weights), math.prod(values.denominator for values in each))


def _limit_cases(cases: int) -> None:
    if cases > MAX_CASES:
        raise Error(
            f"Exact odds here are over the limit of {MAX_CASES:,} cases. Use fewer dice as modifiers."
        )


def by_number_passing(chances: Iterable[Fraction]) -> list[Fraction]:
    """The chance that none, one, two and so on pass, of checks that are independent."""
    none = Fraction()
    numbers = [Fraction(1)]
    for chance in chances:
        numbers = [
            a * (1 - chance) + b * chance for a, b in zip([*numbers, none], [none, *numbers], strict=True)
        ]
    return numbers
