"""Exact odds of dice notation: `terms` picks a method, `planner` prices it, the rest do the sums."""
