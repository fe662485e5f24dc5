"""Skill checks, dice and exact odds for tabletop role-playing games."""

from typing import TYPE_CHECKING

from heropoint.api import aid, oppose, prepare
from heropoint.checks.check import Check
from heropoint.checks.results import Odds, Result
from heropoint.dice import Distribution, RandomDice, Roll, odds, roll
from heropoint.errors import Error
from heropoint.rules.files import load_rules, load_sheet
from heropoint.rules.ruleset import RuleSet
from heropoint.rules.sheets import Sheet

if TYPE_CHECKING:
    from heropoint import lab
    from heropoint.campaign import commands
    from heropoint.campaign.audiences import GM, SPECTATOR
    from heropoint.table import Table

# Imported on first use, so that a program that only rolls dice does not wait for them.
_LAZY = {
    "Table": "heropoint.table:Table",
    "GM": "heropoint.campaign.audiences:GM",
    "SPECTATOR": "heropoint.campaign.audiences:SPECTATOR",
    "commands": "heropoint.campaign.commands",
    "lab": "heropoint.lab",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'heropoint' has no attribute {name!r}")
    from pkgutil import resolve_name

    return resolve_name(_LAZY[name])


__all__ = [
    "GM",
    "SPECTATOR",
    "Check",
    "Distribution",
    "Error",
    "Odds",
    "RandomDice",
    "Result",
    "Roll",
    "RuleSet",
    "Sheet",
    "Table",
    "aid",
    "commands",
    "lab",
    "load_rules",
    "load_sheet",
    "odds",
    "oppose",
    "prepare",
    "roll",
]
