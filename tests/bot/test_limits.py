import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import house

from heropoint import GM, load_rules
from heropoint.bot.buttons import Button
from heropoint.bot.slash import payloads
from heropoint.bot.text import Card, Line, escaped, width
from heropoint.campaign.commands import AddCharacter
from heropoint.rules.ruleset import SHIPPED

TEXT = st.builds(str.__mul__, st.text("a *_\\@<\n🎲#", max_size=8), st.integers(0, 600))


@pytest.mark.asyncio
async def test_a_long_reply_loses_detail_and_keeps_its_total_and_grade(club):
    mods = "; ".join(f"+1 {number} {'*🎲' * 50}" for number in range(40))
    await club.use(club.gm, "check", character="mara", skill="search", dc="15", faces="9", mods=mods)
    await club.use(club.mara, "roll", dice="900d1")
    check, roll = club.posts
    assert "… = **55** ✅ **SUCCESS**" in check
    assert roll.startswith("**Mara Voss rolls 900**")
    assert 1_900 < width(check) <= 2_000


@pytest.mark.asyncio
async def test_a_request_of_a_crowd_keeps_its_summary(club, game):
    game.act(GM, *(AddCharacter(sheet={"name": f"Villager {number}"}) for number in range(48)))
    game.do("RollForAbsent", id=game.do("Ask", skill="spot", dc=-9).id, faces=[10] * 50)
    await club.wait()
    assert "50 of 50 passed." in club.posts[-1]
    assert club.posts[-1].endswith("It is in the log.")


@pytest.mark.asyncio
async def test_an_echoed_label_pings_nobody_on_edits_too(club):
    mods = f"+0 @everyone <@{club.enzo.id}> **loud**"
    mine = await club.use(club.gm, "check", character="mara", skill="search", dc="15", faces="8", mods=mods)
    await club.click(club.gm, mine, "Boost by 1")
    await club.use(club.gm, "ask", skill="spot", prompt="@here", audience="private")
    sent = [call for call in club.env.http_requests if "content" in (call.json or ())]
    assert {call.method for call in sent} == {"POST", "PATCH"}
    assert all(call.json["allowed_mentions"] == {"parse": []} for call in sent)
    assert not any(message.mention_everyone or message.mentions for message in club.messages)
    assert r"\*\*loud\*\*" in club.posts[0]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("d20 [9] + 2 - 1", "d20 [9] + 2 - 1"),
        ("||a|| `b` ~~c~~ _d_ \\", r"\|\|a\|\| \`b\` \~\~c\~\~ \_d\_ \\"),
        ("[gift](https://x.example)", r"[gift]\(https\://x.example)"),
        ("  # big\n> quote\u202e", r"\# big > quote"),
        ("-# small", r"\-# small"),
        ("1. first <#12>", r"1\. first \<#12>"),
    ],
)
def test_users_text_shows_as_typed(typed, sent):
    assert escaped(typed) == sent


@settings(max_examples=40)
@given(st.lists(TEXT, min_size=1, max_size=12))
def test_any_card_fits_with_every_verdict(details):
    content = Card([Line(detail, after=" **PASS**") for detail in details]).content
    assert width(content) <= 2_000
    assert [line.endswith(" **PASS**") for line in content.split("\n")] == [True] * len(details)


def test_the_longest_choice_fits_a_custom_id():
    button = Button("choose", "bcdfgh", drawing=str(2**64), choice="🎲:" * 50)
    assert width(Button("choose", "bcdfgh", drawing=str(2**64), choice="🎲" * 100).custom_id) <= 100
    assert button.choice.startswith(Button.read(button.custom_id).choice)


def crowded_rules():
    rows = [f'{{ id = "{"a-long-name" * 4}-{number}", help = "{"long " * 99}" }}' for number in range(40)]
    return house(f'extends = "red-planet"\nsituation = [{{ id = "request" }}, {", ".join(rows)}]')


@pytest.mark.parametrize("name", [*SHIPPED, None])
def test_commands_keep_to_discords_rules(name):
    for command in payloads(load_rules(name) if name else crowded_rules()):
        options = command["options"]
        assert len({option["name"] for option in options}) == len(options) <= 25
        assert options == sorted(options, key=lambda option: not option["required"])
        for part in (command, *options):
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"])
            assert 1 <= len(part["description"]) <= 100
