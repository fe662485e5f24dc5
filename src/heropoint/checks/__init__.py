"""Checks: `prepare` gathers one, `judge` grades it, and the odds come from that same judge."""
