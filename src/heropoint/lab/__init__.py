"""Exact answers about a party and its rules, all from the one judge."""

from heropoint.lab.challenges import challenge
from heropoint.lab.comparing import compare
from heropoint.lab.grids import grid
from heropoint.lab.slopes import curves

__all__ = ["challenge", "compare", "curves", "grid"]
