import pytest
from bot.club import labels

from heropoint.bot.client import Bot

pytestmark = pytest.mark.asyncio


async def two_short(club):
    """Enzo's private view of a check that both of his points would save."""
    club.game.roll("enzo", "spot", 8, dc=10)
    await club.wait()
    return await club.click(club.enzo, club.messages[-1], "Choices")


async def deliver_twice(club, monkeypatch, act):
    """Discord sends the same interaction again, after the first has been dealt with."""
    sent, emit = [], club.env.backend.emit
    monkeypatch.setattr(club.env.backend, "emit", lambda *event: (sent.append(event), emit(*event)))
    await act
    emit(*next(event for event in sent if event[0] == "INTERACTION_CREATE"))
    await club.env.settle()


async def raw_click(member, club, message, custom_id):
    """A click by a client that has yet to see the message change."""
    data = {"custom_id": custom_id, "component_type": 2}
    result = await member._dispatch_interaction(3, club.channel, data, source_message_id=message.id)
    return result.response


async def test_a_double_click_spends_one_point_and_a_later_click_another(club, game):
    mine = await two_short(club)
    [[boost]] = (row["components"] for row in mine.components)
    await club.click(club.enzo, mine, "Boost by 1")
    await raw_click(club.enzo, club, mine, boost["custom_id"])
    assert game.points("enzo") == 1
    assert "**SUCCESS**" in (await club.click(club.enzo, mine, "Boost by 1")).content
    assert game.points("enzo") == 0


async def test_a_choice_can_be_made_again_once_it_is_undone(club, game):
    mine = await two_short(club)
    await club.click(club.enzo, mine, "Boost by 1")
    await club.use(club.gm, "undo", entry="last")
    await club.click(club.enzo, mine, "Boost by 1")
    assert game.points("enzo") == 1


async def test_a_double_click_on_roll_rolls_once(club, game):
    await club.use(club.gm, "ask", skill="spot", dc="10")
    await club.click(club.mara, club.messages[-1], "Roll")
    again = await club.click(club.mara, club.messages[-1], "Roll")
    assert "not waiting for Mara Voss" in again.content
    assert sum(bool(entry.check) for entry in game.log()) == 1


async def test_a_repeated_delivery_does_not_roll_again(club, game, monkeypatch):
    await deliver_twice(club, monkeypatch, club.use(club.mara, "roll", dice="d20"))
    assert (sum(bool(entry.roll) for entry in game.log()), len(club.posts)) == (1, 1)


async def test_another_users_click_does_nothing(club, game):
    mine = await two_short(club)
    public, before = club.messages[-1], len(game.log())
    assert "nothing more here for you" in (await club.click(club.mara, public, "Choices")).content
    assert "not at this table" in (await club.click(club.member("stranger"), public, "Choices")).content
    [[boost]] = (row["components"] for row in mine.components)
    hers = await club.use(club.mara, "show")
    assert "not your check" in (await raw_click(club.mara, club, hers, boost["custom_id"])).content
    assert len(game.log()) == before

    await club.use(club.gm, "ask", skill="spot", characters="enzo")
    assert "not waiting for Mara" in (await club.click(club.mara, club.messages[-1], "Roll")).content


async def test_buttons_work_after_a_restart(club, game):
    mine = await two_short(club)
    await club.use(club.gm, "ask", skill="spot", dc="10")
    request = club.messages[-1]
    await club.restart()
    await club.click(club.mara, request, "Roll")
    assert (club.messages[-1].id, "Waiting for Enzo Bell." in club.posts[-1]) == (request.id, True)
    await club.click(club.enzo, mine, "Boost by 1")
    assert game.points("enzo") == 1


async def test_a_choice_that_has_lapsed_says_why_beside_the_check(club, game):
    mine = await two_short(club)
    game.do("EndEvening")
    lapsed = await club.click(club.enzo, mine, "Boost by 1")
    assert lapsed.content.startswith("That evening is over.")
    assert ("**FAILURE**" in lapsed.content, labels(lapsed), game.points("enzo")) == (True, [], 2)


async def test_an_interaction_is_acknowledged_before_the_table_is_touched(club, monkeypatch):
    calls, act = [], club.table.act

    def watched(*arguments, **keywords):
        calls.append(club.env.http_requests[-1])
        return act(*arguments, **keywords)

    monkeypatch.setattr(club.table, "act", watched)
    await club.use(club.mara, "roll", dice="d6")
    assert [(call.path.rpartition("/")[2], call.json["type"]) for call in calls] == [("callback", 5)]


async def test_a_command_that_discord_has_given_up_on_rolls_nothing(club, game):
    before = len(game.log())
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.mara.slash(club.channel, "roll", dice="d6")
    assert len(game.log()) == before


async def test_a_fault_in_the_bot_is_answered_and_reported(club, monkeypatch):
    monkeypatch.setattr(club.table, "act", None)
    assert "Something went wrong" in await club.told(club.mara, "roll", dice="d6")
    club.expected_faults = [TypeError]


async def test_the_bot_asks_for_no_privileged_intent(game):
    assert [name for name, on in Bot(game).intents if on] == ["guilds"]
