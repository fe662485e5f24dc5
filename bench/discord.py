"""From a slash command to its finished reply, in a simulated Discord. No network is in these times."""

import asyncio
import time
from statistics import median

import simcord

from bench.campaign import LARGE, SMALL, campaign_of
from bench.measure import costs, under
from heropoint import GM, Table
from heropoint.bot.client import Bot

ROUNDS, TURNS = 15, 3
DEADLINE_MS = 3_000
CHECK = {"character": "mara", "skill": "search", "dc": "15"}


async def play(path, samples):
    with Table(path) as table:
        async with simcord.run(Bot(table)) as env:
            guild = env.create_guild()
            channel, gm = guild.create_text_channel("table"), guild.add_member(env.create_user("gm"))
            await gm.slash(channel, "join", invitation=table.access.invite(GM))
            await gm.slash(channel, "here")

            async def timed(name, work):
                start = time.perf_counter()
                result = await work
                samples.setdefault(name, []).append(time.perf_counter() - start)
                return result

            for _ in range(ROUNDS):
                check = await timed("/check", gm.slash(channel, "check", **CHECK, faces="8"))
                await timed("a Boost button", gm.click(check.response, label="Boost by 1"))
                await timed("/undo", gm.slash(channel, "undo", entry="last"))
                assert table.view().entry("last").kind == "undo"
                await timed("/odds", gm.slash(channel, "odds", **CHECK))
                await timed("autocomplete of entries", gm.autocomplete(channel, "undo", "entry", "sea"))


def run():
    small, large = {}, {}
    # By turns, so that a noisy moment costs them alike.
    for _ in range(TURNS):
        for entries, samples in ((SMALL, small), (LARGE, large)):
            asyncio.run(play(campaign_of(entries), samples))
    for name in small:
        costs(f"{name} at {LARGE:,} entries", median(large[name]), f"at {SMALL}", median(small[name]), 1.5)
    slowest = max(max(times) for samples in (small, large) for times in samples.values())
    under("the slowest reply of all", slowest * 1e3, DEADLINE_MS, "ms")
