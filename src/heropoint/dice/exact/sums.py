"""Arithmetic on distributions.

A run of weights is a polynomial, and adding dice multiplies polynomials. A die's weights are flat
almost everywhere, so both fast routines work from the few steps where they change.
"""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from heropoint.dice.exact.distribution import Distribution, certain

Steps = list[tuple[int, int]]


def combine(left: Distribution, right: Distribution, operation: Callable[[int, int], int]) -> Distribution:
    """Any operation, pair by pair."""
    weights: dict[int, int] = {}
    for right_total, right_weight in right.weights.items():
        for left_total, left_weight in left.weights.items():
            total = operation(left_total, right_total)
            weights[total] = weights.get(total, 0) + left_weight * right_weight
    return Distribution(weights, left.denominator * right.denominator)


def add(left: Distribution, right: Distribution) -> Distribution:
    """The sum, at a cost of one pass over `left` for each step in `right`."""
    run = multiply(run_of(left.weights), steps_of(run_of(right.weights)))
    return from_run(run, min(left.weights) + min(right.weights), left.denominator * right.denominator)


def blend(parts: Iterable[tuple[int, Distribution]]) -> Distribution:
    """Cases that exclude each other, each counted a number of times."""
    cases = list(parts)
    denominator = math.lcm(*(case.denominator for _, case in cases))
    weights: dict[int, int] = {}
    for times, case in cases:
        scale = times * (denominator // case.denominator)
        for total, weight in case.weights.items():
            weights[total] = weights.get(total, 0) + weight * scale
    return Distribution(weights, denominator)


def repeat(die: Distribution, count: int) -> Distribution:
    """The sum of `count` such dice."""
    if count <= 1:
        return die if count else certain(0)
    return from_run(_power(run_of(die.weights), count), min(die.weights) * count, die.denominator**count)


def run_of(weights: dict[int, int]) -> list[int]:
    return [weights.get(total, 0) for total in range(min(weights), max(weights) + 1)]


def from_run(run: Sequence[int], lowest: int, denominator: int) -> Distribution:
    return Distribution({total: weight for total, weight in enumerate(run, lowest) if weight}, denominator)


def steps_of(run: Sequence[int]) -> Steps:
    """Where the run changes and by how much, the final fall to zero included."""
    return [(index, step) for index, step in enumerate(_differences(run)) if step]


def multiply(run: list[int], steps: Steps) -> list[int]:
    """The product of `run` and the run that has these steps."""
    changes = [0] * (len(run) + steps[-1][0])
    for start, step in steps:
        stop = start + len(run)
        scaled = run if abs(step) == 1 else map(abs(step).__mul__, run)
        changes[start:stop] = map(operator.add if step > 0 else operator.sub, changes[start:stop], scaled)
    changes.pop()
    return list(accumulate(changes))


def _differences(run: Sequence[int]) -> list[int]:
    return list(map(operator.sub, [*run, 0], [0, *run]))


def _power(run: list[int], count: int) -> list[int]:
    """The coefficients of f = P**count, each from a few earlier ones.

    f'P = count * P'f. Write P = N / (1 - x), so that N holds the steps of the run. Then
    f'A = fB with A = N(1 - x) and B = count * (N'(1 - x) + N), both as sparse as N, and equating
    the coefficients of x**(k - 1) gives the k-th weight.
    """
    n = [*_differences(run), 0]
    a = _differences(n)
    terms = []
    for back in range(1, len(n)):
        b = count * (back * n[back] - (back - 2) * n[back - 1])
        if b or a[back]:
            terms.append((back, b + back * a[back], a[back]))

    length = (len(run) - 1) * count + 1
    needed = (length + 1) // 2 if run == run[::-1] else length
    weights = [run[0] ** count]
    for k in range(1, needed):
        total = 0
        for back, fixed, per_k in terms:
            if back > k:
                break
            total += (fixed - per_k * k) * weights[-back]
        weights.append(total // (run[0] * k))
    return weights + weights[: length - needed][::-1]
