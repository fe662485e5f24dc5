import asyncio
import json
import re
import tempfile
from pathlib import Path

import pytest
import secrecy
from bot.club import club_for, labels
from hypothesis import example, given, settings
from playing import Game

from heropoint import GM
from heropoint.campaign.commands import Reveal, Undo


async def everything_enzo_gets(game, steps, twin):
    """Each call to Discord while only Enzo is seated, which takes in every post, edit and reply."""
    async with club_for(game, "enzo") as club:
        # His answer to a blind request is rolled at random, so it would show if it leaked.
        for step in steps:
            secrecy.play(game, [step], twin)
            await club.wait()
        for message in club.messages:
            for label in {"Look", "Choices"}.intersection(labels(message)):
                await club.click(club.enzo, message, label)
        for command in ("sheet", "show"):
            await club.use(club.enzo, command)
        for request in await club.suggested(club.enzo, "answer", "request"):
            await club.use(club.enzo, "odds", request=request)
        for name in ("watcher", "ghoul", "mara"):
            await club.use(club.enzo, "sheet", character=name)
            await club.suggested(club.enzo, "odds", "skill", character=name)
        for command, option in [
            ("undo", "entry"),
            ("reveal", "entry"),
            ("ask", "prepared"),
            ("ask", "characters"),
        ]:
            await club.suggested(club.enzo, command, option)
        calls = [
            [call.method, call.path, {**(call.json or {}), "nonce": None}]
            for call in club.env.http_requests
            if call.method != "PUT"
        ]
    return secrecy.normalised(re.sub(r"\d{15,}", "ID", json.dumps(calls)), game).split("], [")


@settings(max_examples=12)
@given(secrecy.STEPS)
@example([(kind, (20, 1), (10, 25)) for kind in secrecy.KINDS])
def test_campaigns_that_differ_only_in_secrets_look_the_same_on_discord(steps):
    looks = []
    for twin in (0, 1):
        with tempfile.TemporaryDirectory() as folder, Game.start(Path(folder) / "twin.campaign") as game:
            looks.append(asyncio.run(everything_enzo_gets(game, steps, twin)))
    assert looks[0] == looks[1]


@pytest.mark.asyncio
async def test_each_audience_reaches_only_whom_it_should(club):
    def sight(text):
        return text and ("all" if "DC 31" in text else "total" if "FAILURE" in text else "that")

    seen = {}
    for audience in ("open", "hidden-dc", "private", "blind", "gm"):
        before = len(club.posts)
        options = {"character": "mara", "skill": "search", "dc": "31", "faces": "5", "audience": audience}
        gm = await club.use(club.gm, "check", **options)
        public = "".join(club.posts[before:])
        roller = public and await club.told(club.mara, "show")
        seen[audience] = (sight(gm.content if gm else public), sight(roller), sight(public))
    assert seen == {
        "open": ("all", "all", "all"),
        "hidden-dc": ("all", "total", "total"),
        "private": ("all", "all", "that"),
        "blind": ("all", "that", "that"),
        "gm": ("all", "", ""),
    }


@pytest.mark.asyncio
async def test_a_private_check_is_seen_by_its_roller_alone(club):
    assert "Mara Voss: Search" in await club.told(club.mara, "check", skill="search", audience="private")
    [public] = club.messages
    assert "Mara Voss: Search" in (await club.click(club.mara, public, "Look")).content
    assert "Search" not in public.content + (await club.click(club.enzo, public, "Look")).content


@pytest.mark.asyncio
async def test_a_blind_request_goes_by_direct_message_and_stays_blind(club):
    told = await club.told(club.gm, "ask", skill="spot", dc="17", audience="blind", characters="mara")
    assert "direct message" in told
    [asked] = club.mara.user.dm_channel.history()
    assert ("17" in asked.content, club.posts, club.enzo.user.dm_channel.history()) == (False, [], [])
    await club.click(club.mara.user, asked, "Roll")
    assert club.posts == ["Mara Voss makes a check in secret."]
    [asked] = (each for each in club.mara.user.dm_channel.history() if not each.flags.ephemeral)
    assert ("rolled in secret" in asked.content, labels(asked)) == (True, [])


@pytest.mark.asyncio
async def test_a_player_who_takes_no_direct_messages_can_still_answer(club):
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.use(club.gm, "ask", skill="spot", audience="private")
    assert "Mara Voss: Spot" in await club.told(club.mara, "answer")
    assert club.posts == ["Mara Voss makes a check in secret."]


@pytest.mark.asyncio
async def test_a_reveal_posts_an_unseen_check_and_its_undo_takes_it_down(club, game):
    check = game.roll("watcher", "spot", 13, dc=21)
    await club.wait()
    assert club.posts == []
    await club.use(club.gm, "reveal", entry=check.id)
    assert "DC 21" in club.posts[-1]
    await club.use(club.gm, "undo", entry="last")
    await club.wait()
    assert club.posts == []


@pytest.mark.asyncio
async def test_autocomplete_never_suggests_a_secret(club, game):
    game.do("Prepare", name="trap", skill="spot", dc=20)
    unseen = game.roll("watcher", "spot")
    for command, option, secret in [("ask", "prepared", "trap"), ("show", "entry", unseen.id)]:
        assert secret in await club.suggested(club.gm, command, option)
        assert secret not in await club.suggested(club.enzo, command, option)
    assert await club.suggested(club.enzo, "sheet", "character") == ["Enzo Bell"]
    assert await club.suggested(club.enzo, "odds", "skill", "dream", character="mara") == []


@pytest.mark.asyncio
async def test_a_hidden_dc_keeps_its_odds_and_shows_with_the_reveal(club):
    await club.use(club.gm, "ask", skill="spot", dc="17", audience="hidden-dc")
    [request] = await club.suggested(club.mara, "odds", "request")
    assert "%" not in await club.told(club.mara, "odds", request=request)
    await club.use(club.mara, "answer")
    assert "DC 17" not in club.posts[0]
    await club.use(club.gm, "reveal", entry=request)
    assert ["**Spot, DC 17**" in post and "Mara Voss: d20" in post for post in club.posts] == [True, True]


@pytest.mark.asyncio
async def test_what_the_gm_does_to_a_blind_check_leaves_no_mark_of_an_edit(club, game):
    check = game.roll("mara", "search", 8, dc=15, audience="blind")
    await club.wait()
    before = len(club.env.http_requests)
    game.choose(check, "boost")
    await club.wait()
    assert club.env.http_requests[before:] == []


@pytest.mark.asyncio
async def test_undoing_a_reveal_hides_the_roll_however_old_it_is(club, game):
    check = game.roll("mara", "search", 8, dc=15, audience="private")
    reveal = game.do("Reveal", id=check.id)
    await club.wait()
    game.do("Amend", id=check.id, dc=16)
    for _ in range(55):
        game.roll("enzo", "spot")
    await club.wait()
    assert any("Search" in post for post in club.posts)
    await club.use(club.gm, "undo", entry=reveal.id)
    await club.wait()
    assert [post for post in club.posts if "Search" in post] == []


@pytest.mark.asyncio
async def test_a_reveal_that_the_bot_first_sees_restored_can_still_be_taken_back(club, game):
    check = game.roll("mara", "search", 8, dc=15, audience="private")
    await club.wait()
    reveal_and_undo = game.act(GM, Reveal(id=check.id), Undo(id="last"))
    await club.wait()
    restored = game.undo(reveal_and_undo[-1])
    for _ in range(55):
        game.roll("enzo", "spot")
    await club.wait()
    assert any("Search" in post for post in club.posts)
    await club.use(club.gm, "undo", entry=restored.id)
    await club.wait()
    assert [post for post in club.posts if "Search" in post] == []


@pytest.mark.asyncio
async def test_a_secret_request_names_whom_it_cannot_reach(club):
    await club.use(club.enzo, "leave")
    told = await club.told(club.gm, "ask", skill="spot", audience="blind")
    assert ("Enzo Bell cannot be reached" in told, "Each other player" in told) == (True, True)
    told = await club.told(club.gm, "ask", skill="spot", audience="blind", characters="enzo")
    assert "direct message" not in told


@pytest.mark.asyncio
async def test_a_request_to_reveal_is_found_by_its_prompt(club):
    for prompt in ("The stairs creak.", "A door opens."):
        await club.use(club.gm, "ask", skill="spot", audience="blind", prompt=prompt)
    assert len(await club.suggested(club.gm, "reveal", "entry", "stairs")) == 1
