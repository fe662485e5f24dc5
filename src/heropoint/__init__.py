"""Skill checks, dice and exact odds for tabletop role-playing games."""

from heropoint.api import aid, oppose, prepare
from heropoint.checks.check import Check
from heropoint.checks.results import Odds, Result
from heropoint.dice import Distribution, RandomDice, Roll, odds, roll
from heropoint.errors import Error
from heropoint.rules.files import load_rules, load_sheet
from heropoint.rules.ruleset import RuleSet
from heropoint.rules.sheets import Sheet

__all__ = [
    "Check",
    "Distribution",
    "Error",
    "Odds",
    "RandomDice",
    "Result",
    "Roll",
    "RuleSet",
    "Sheet",
    "aid",
    "load_rules",
    "load_sheet",
    "odds",
    "oppose",
    "prepare",
    "roll",
]
