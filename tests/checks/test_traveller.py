"""The Lovecraftian Traveller's own text, and our rulings on it."""

import pytest
from support import TRAVELLER, bonus, note_ids, refused, sheet

from heropoint import load_rules, oppose, prepare


def hero(points=2, **fields):
    return sheet(resources={"hero_points": points}, **fields)


def test_a_check_is_a_d20_plus_key_ability_ranks_and_other_modifiers():
    result = prepare(sheet(scores={"int": 15}, skills={"Search": 4}), "search", mods="-1 gloom").judge(9)
    assert str(result) == "d20 [9] + 2 Intelligence + 4 ranks - 1 gloom = 14"
    assert (result.dice, result.natural, result.bonus) == ("1d20", 9, 5)


def test_a_skill_can_be_tried_untrained():
    assert bonus(sheet(scores={"str": 14}), "climb") == 2


def test_the_dc_ladder():
    assert {row.id: row.value for row in load_rules(TRAVELLER).dcs.values()} == {
        **{"very-easy": 0, "easy": 5, "average": 10, "tough": 15},
        **{"challenging": 20, "formidable": 25, "heroic": 30, "nearly-impossible": 40},
    }


def test_meeting_the_dc_succeeds_and_less_fails():
    check = prepare(sheet(), "search", dc=12)
    assert [check.judge(face).grade for face in (11, 12, 13)] == ["failure", "success", "success"]


def test_a_natural_1_is_a_dramatic_failure_whatever_the_total():
    result = prepare(sheet(), "search", dc=5, mods="+30").judge(1)
    assert (result.grade, result.passed) == ("dramatic-failure", False)


@pytest.mark.parametrize(
    ("dc", "severity"), [(0, "amusing"), (15, "amusing"), (16, "gm-call"), (19, "gm-call"), (20, "dangerous")]
)
def test_the_severity_of_a_dramatic_failure_follows_the_dc(dc, severity):
    assert note_ids(prepare(sheet(), "search", dc=dc).judge(1)) == [severity]


def test_a_natural_20_leaves_the_player_to_choose_exemplary_or_a_point():
    result = prepare(hero(), "search", dc=40).judge(20)
    assert (result.grade, result.choices, result.chosen) == (
        "dramatic-success",
        ("exemplary", "take-point"),
        (),
    )


def test_a_reward_cannot_be_named_before_the_roll():
    with refused("chosen after the roll"):
        prepare(hero(), "search", spend="take-point")


def test_each_hero_point_boosts_a_check_by_1():
    result = prepare(hero(), "search", dc=15, spend=["boost", "boost"]).judge(13)
    assert (result.total, result.grade, result.chosen) == (15, "success", ("boost", "boost"))


def test_a_hero_point_nullifies_a_dramatic_failure_and_its_consequence():
    assert prepare(hero(), "search", dc=20).judge(1).choices == ("nullify",)
    result = prepare(hero(), "search", dc=20, spend="nullify").judge(1)
    assert (result.grade, note_ids(result)) == ("failure", ["nullify"])


def test_points_cannot_be_spent_or_offered_without_having_them():
    assert prepare(hero(0), "search", dc=20).judge(1).choices == ()
    with refused("has 1 hero point, and this takes 2"):
        prepare(hero(1), "search", spend=["boost", "nullify"])


def test_a_point_is_never_taken_for_nothing():
    assert prepare(hero(), "search", dc=5, spend="nullify").judge(9).chosen == ()
    wasted = prepare(hero(), "search", dc=2, spend="boost").judge(1)
    assert (wasted.grade, wasted.total, wasted.chosen) == ("dramatic-failure", 1, ())
    assert "not-spent" in note_ids(wasted)


def test_a_boost_counts_once_the_dramatic_failure_is_nullified():
    assert prepare(hero(), "search", dc=2, spend=["boost", "nullify"]).judge(1).grade == "success"


def test_the_must_meet_dc_ruling_fails_a_natural_20_that_misses():
    strict = sheet(rulings={"natural-20": "must-meet-dc"})
    assert [prepare(strict, "search", dc=dc).judge(20).grade for dc in (20, 21)] == [
        "dramatic-success",
        "failure",
    ]
    assert prepare(strict, "search", dc=21).judge(1).grade == "dramatic-failure"


@pytest.mark.parametrize(("ruling", "grade"), [("by-total", "success"), ("failure", "failure")])
def test_the_nullified_ruling_decides_what_is_left(ruling, grade):
    check = prepare(hero(rulings={"nullified": ruling}), "search", dc=10, mods="+12", spend="nullify")
    assert check.judge(1).grade == grade


def test_with_no_dc_only_dramatic_results_have_a_grade():
    check = prepare(sheet(), "search")
    assert [check.judge(face).grade for face in (1, 10, 20)] == ["dramatic-failure", None, "dramatic-success"]
    assert check.odds().passed is None


def test_taking_20_is_never_dramatic():
    result = prepare(sheet(), "search", dc=21, take=20).roll()
    assert (result.total, result.natural, result.grade) == (20, None, "failure")


@pytest.mark.parametrize(
    ("faces", "winner"), [((1, 2), "second"), ((19, 20), "second"), ((1, 1), "first"), ((20, 20), "first")]
)
def test_dramatic_results_decide_an_opposed_check_unless_both_sides_have_the_same(faces, winner):
    contest = oppose(prepare(sheet(), "hide", mods="+30"), prepare(sheet(), "spot"))
    assert contest.decide(contest.first.judge(faces[0]), contest.second.judge(faces[1])).winner == winner


def test_it_has_everything_in_either_srd_and_3_5_wins():
    rules, old, modern = map(load_rules, [TRAVELLER, "srd-3.5", "srd-modern"])
    for table in ("skills", "feats", "armor", "conditions"):
        assert getattr(rules, table).keys() == getattr(old, table).keys() | getattr(modern, table).keys()
    assert all(rules.skills[name] == skill for name, skill in old.skills.items())
    assert (rules.stacking.penalties_add, rules.opposed.tie_break) == (old.stacking.penalties_add, "bonus")
    assert prepare(sheet(), "climb", take=10).roll().total == 10
