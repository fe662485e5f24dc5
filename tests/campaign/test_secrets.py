import tempfile
from pathlib import Path

import pytest
import secrecy
from hypothesis import given, settings
from playing import Game
from support import note_ids, refused

from heropoint import SPECTATOR, reports
from heropoint.campaign.commands import Side
from heropoint.campaign.views import Concealed, FullCheck, SeenCheck


def everything_seen(game, viewer):
    view = game.view(viewer)
    seen = [view.overview(), view.log(), view.log(3), view.entry("last"), view.requests(), view.rewards()]
    seen += [list(reports.recap(view)), list(reports.log_rows(view.entries()))]
    return [*seen, view.character("enzo")] if viewer.character else seen


@settings(max_examples=60)
@given(secrecy.STEPS)
def test_campaigns_that_differ_only_in_secrets_look_the_same(steps):
    looks = []
    for twin in (0, 1):
        with tempfile.TemporaryDirectory() as folder, Game.start(Path(folder) / "twin.campaign") as game:
            told = secrecy.play(game, steps, twin)
            seen = [told, everything_seen(game, game.player("enzo")), everything_seen(game, SPECTATOR)]
            looks.append(secrecy.normalised(seen, game).split(", "))
    assert looks[0] == looks[1]


@pytest.mark.parametrize(
    ("audience", "roller", "others"),
    [
        ("open", FullCheck, FullCheck),
        ("hidden-dc", SeenCheck, SeenCheck),
        ("private", FullCheck, Concealed),
        ("blind", Concealed, Concealed),
        ("gm", type(None), type(None)),
    ],
)
def test_each_audience_shows_what_it_says_until_revealed(game, audience, roller, others):
    check = game.roll("mara", "search", dc=15, audience=audience)
    assert [type(game.log(viewer)[-1].check) for viewer in ("mara", "enzo", SPECTATOR)] == [
        roller,
        others,
        others,
    ]
    if audience != "open":
        game.do("Reveal", id=check.id)
    assert game.now(check, "enzo").check.dc == 15


def test_a_point_does_not_reveal_a_hidden_dc(game):
    check = game.roll("mara", "search", 1, dc=23, audience="hidden-dc")
    assert (note_ids(check), note_ids(game.now(check, "mara").check)) == (["dangerous"], [])
    assert not hasattr(game.choose(check, "nullify", by="mara").about, "dc")


def test_a_concealed_checks_choices_wait_for_its_reveal(game):
    check = game.roll("mara", "search", 20, audience="blind")
    assert (check.choices, game.view(game.player("mara")).rewards()) == ((), [])
    game.do("Reveal", id=check.id)
    assert game.now(check, "mara").check.choices == ("exemplary", "take-point")


def test_a_gm_only_check_is_refused_like_one_that_does_not_exist(game):
    check = game.roll("mara", "search", audience="gm")
    with refused(f'There is no entry "{check.id}"'):
        game.choose(check, "boost", by="mara")


def test_a_blind_request_stays_blind_whatever_the_player_selects(game):
    request = game.do("Ask", skill="spot", audience="blind")
    assert game.do(
        "RollCheck", by="mara", character="mara", request=request.id, audience="open"
    ).check.concealed


def test_a_skill_marked_blind_is_blind_without_a_toggle(mars):
    assert mars.roll("tavan", "appraise").audience == "blind"
    assert mars.roll("tavan", "appraise", by="tavan", audience="open").concealed
    assert mars.do("Ask", skill="forgery").request.audience == "blind"
    assert mars.roll("tavan", "appraise", audience="open").audience == "open"


def test_revealing_a_request_reveals_its_answers(game):
    request = game.do("Ask", skill="spot", dc=10, audience="gm")
    game.do("RollForAbsent", id=request.id, faces=[15, 3])
    game.do("Reveal", id=request.id)
    assert game.now(request, SPECTATOR).request.summary == "1 of 2 passed."


def test_a_player_sees_no_other_sheet_and_no_prepared_check(game):
    view = game.view(game.player("enzo"))
    for look in (lambda: view.character("mara"), lambda: view.ledger("mara"), view.prepared):
        with refused("not your character|Only the GM"):
            look()


def test_aid_from_the_gms_own_character_names_nobody(game):
    game.roll("mara", "spot", 15, 10, allies=["watcher"])
    assert "aid from someone unseen" in game.log("mara")[-1].text
    assert "Watcher" not in repr(game.log("mara"))


def test_a_concealed_tie_is_rolled_again_unseen(game):
    sides = {
        "actor": Side(character="enzo", skill="charisma"),
        "opponents": [Side(character="mara", skill="wisdom")],
    }
    game.do("Oppose", faces=[5, 5, 3, 9], audience="blind", **sides)
    assert [entry.kind for entry in game.log("mara")[3:]] == ["oppose", "check", "check"]


def test_no_point_is_named_before_a_concealed_roll(game):
    with refused("Spend it afterwards"):
        game.roll("mara", "search", audience="blind", spend=["nullify"])
