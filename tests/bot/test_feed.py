import discord
import pytest
from bot.club import club_for, labels
from support import run

from heropoint.campaign.commands import Side

pytestmark = pytest.mark.asyncio


async def test_a_roll_on_either_side_appears_on_the_other(club, game):
    run(["-c", str(game.path), "roll", "1d6", "--faces", "4"])
    await club.wait()
    await club.wait()
    assert club.posts == ["**The GM rolls 4** (real dice)\n1d6 [4] = 4"]
    await club.use(club.mara, "check", skill="search")
    assert "Mara Voss: Search" in run(["-c", str(game.path), "log", "--limit", "1"])


async def test_what_was_rolled_while_the_bot_was_away_shows_once_and_in_order(club, game):
    await club.use(club.gm, "roll", dice="0")
    for total in range(1, 60):
        game.do("RollDice", dice=str(total))
    await club.restart()
    await club.restart()
    assert [post.splitlines()[0] for post in club.posts] == [f"**The GM rolls {n}**" for n in range(60)]


async def test_a_batch_that_broke_off_is_not_posted_twice(club, game):
    check = game.roll("mara", "search", 8, dc=15)
    await club.wait()
    game.do("RollDice", dice="1")
    game.choose(check, "boost")
    club.env.inject_error("PATCH", "/channels/*", status=503)
    await club.wait()
    assert "FAILURE" in club.posts[0]
    await club.restart()
    assert (len(club.posts), "SUCCESS" in club.posts[0]) == (3, True)


async def test_the_table_carries_on_while_discord_is_down(club, game, caplog):
    club.env.inject_error("POST", "/channels/*", status=503, times=3)
    assert "This counts" in await club.told(club.mara, "roll", dice="1")
    game.do("RollDice", dice="2")
    await club.wait()
    await club.wait()
    assert (club.posts, game.log()[-1].roll.total) == ([], 2)
    await club.wait()
    assert [post.splitlines()[1] for post in club.posts] == ["1 = 1", "2 = 2"]
    assert caplog.text.count("The channel is behind") == 1


async def test_text_that_discord_refuses_does_not_stop_the_feed(club, game):
    club.env.inject_error("POST", "/channels/*", status=400)
    refused = game.do("RollDice", dice="1")
    game.do("RollDice", dice="2")
    await club.wait()
    assert [refused.id in club.posts[0], "rolls 2" in club.posts[1]] == [True, True]


async def test_a_deleted_request_comes_back_with_its_next_answer(club):
    await club.use(club.gm, "ask", skill="spot")
    club.env.backend.delete_message(club.channel.id, club.messages[-1].id)
    await club.use(club.mara, "answer")
    [request] = club.messages
    assert "Roll" in labels(request)


async def test_a_message_follows_a_change_that_does_not_name_it(club, game):
    aid = game.do("Aid", character="enzo", helps="mara", skill="search", faces=[9])
    game.roll("mara", "search", 8, dc=15)
    game.do("Ask", skill="spot")
    await club.wait()
    assert ["FAILURE" in club.posts[1], "Roll" in labels(club.messages[2])] == [True, True]
    game.do("Amend", id=aid.id, mods=["+5 lamp"])
    game.do("EndEvening")
    await club.wait()
    assert ["SUCCESS" in club.posts[1], labels(club.messages[2])] == [True, []]


async def test_an_opposed_check_is_one_message(club, game):
    game.do(
        "Oppose",
        actor=Side(character="enzo", skill="hide", mods=("+100",)),
        opponents=[Side(character="mara", skill="spot")],
    )
    await club.wait()
    for member in (club.enzo, club.mara):
        await club.click(member, club.messages[0], "Roll")
    assert "Enzo Bell's Hide against Mara Voss's Spot" in club.posts[0]
    assert (len(club.posts), "Waiting" in club.posts[0]) == (1, False)


async def test_a_new_channel_gets_open_requests_but_not_the_past(game):
    game.roll("mara", "search")
    game.do("Ask", skill="spot")
    async with club_for(game, "mara") as club:
        assert [post.splitlines()[0] for post in club.posts] == ["**Spot**"]
        old, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
        await club.use(club.gm, "here")
        await club.click(club.mara, club.messages[0], "Roll")
        assert "Mara Voss: d20" in club.posts[0]
        assert "another channel" in (await club.mara.slash(old, "sheet")).response.content


async def test_a_channel_where_the_bot_cannot_post_is_not_tied(club):
    silent = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("silent", overwrites=silent)
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013)
    assert "Send Messages" in (await club.gm.slash(channel, "here")).response.content
    await club.use(club.mara, "roll", dice="d6")
    assert len(club.posts) == 1
