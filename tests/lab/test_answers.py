"""Each of the lab's answers against brute force, or against icepool."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLES, TRAVELLER, house, refusal, refused, run, run_json, sheet

from heropoint import Error, lab, load_rules, load_sheet, prepare
from heropoint.campaign.commands import Side
from heropoint.checks.situation import Situation
from heropoint.lab.luck import luck

MARA, ENZO, TAVAN = (load_sheet(EXAMPLES / f"{name}.toml") for name in ("mara", "enzo", "tavan"))
BY_TOTAL = house(
    f'extends = "{TRAVELLER}"\ngrades.high = {{ when = {{ total.min = 18, level = 4 }}, grade = "success" }}'
)


@pytest.mark.parametrize(
    ("party", "situation"),
    [
        ([MARA, ENZO], {}),
        ([MARA, ENZO], {"mods": ("+1d4 competence: help", "+2 to the DC")}),
        ([TAVAN], {"options": {"concentrate": True, "damage": 2}}),
        ([sheet(BY_TOTAL, skills={"Spot": 3}), sheet(BY_TOTAL, name="Low", level=1)], {}),
    ],
)
def test_each_cell_of_a_grid_is_the_odds_of_that_check(party, situation):
    chances = lab.grid(party, dcs=[0, 8, 10, 11, 21, 30], situation=Situation(**situation))
    for who, skill, dc in product(party, chances.chances, chances.dcs):
        cell = chances.at(who.name, skill, dc)
        try:
            expected = (
                prepare(who, skill, dc=dc, mods=situation.get("mods", ()), **situation.get("options", {}))
                .odds()
                .grades
            )
        except Error:
            expected = None
        assert (cell and cell.grades) == expected


def test_the_partys_chances_equal_the_tally_of_every_fall_of_three_dice():
    party = [MARA, ENZO, sheet(skills={"Spot": 7})]
    results = [[prepare(who, "spot", dc=17).judge(face) for face in range(1, 21)] for who in party]
    falls = list(product(*results))
    together = lab.grid(party, ["spot"], [17]).together("Spot", 17)
    for chance, wanted in [(together.anyone, 1), (together.most, 2), (together.everyone, 3)]:
        assert chance == Fraction(sum(sum(each.passed for each in fall) >= wanted for fall in falls), 8000)
    assert together.any_disaster == Fraction(
        sum(any(each.natural == 1 for each in fall) for fall in falls), 8000
    )
    assert (together.best, together.cannot) == (("Tess",), ())


def test_the_grid_finds_the_dc_for_a_chance_and_who_cannot_succeed():
    chances = lab.grid([MARA, ENZO], ["open lock"], ["0..40"])
    assert (chances.dc_for("Open Lock", 0.7), chances.dc_for("Open Lock", 0.7, "everyone")) == (15, None)
    assert chances.together("Open Lock", 10).cannot == ("Mara Voss",)


def test_curves_show_all_four_dice_and_where_concentrating_starts_to_hurt():
    curves = lab.curves(TAVAN, "tracking", ["14..20"])
    dice = {"1d20": icepool.d20, "2d10": 2 @ icepool.d10, "1d12": icepool.d12, "2d6": 2 @ icepool.d6}
    assert curves.passed == {
        name: [(die + 4 >= dc).probability(True) for dc in curves.dcs] for name, die in dice.items()
    }
    assert {turn.dice: turn.dc - 4 for turn in curves.turns} == {"2d10": 13, "2d6": 9}


def brute_force(who, dc, successes, failures, spending):
    """Every spend on every face, through the judge itself."""
    check = prepare(who, "search", dc=dc)

    @cache
    def outcomes(face, points):
        spends = [
            ["nullify"] * nullify + ["boost"] * boosts
            for nullify in (0, 1)
            for boosts in range(points + 1 - nullify)
        ]
        results = [
            check.choosing([*spend, "take-point"]).judge(face) for spend in (spends if spending else [[]])
        ]
        return {
            (each.passed, points + 2 * each.chosen.count("take-point") - len(each.chosen)) for each in results
        }

    @cache
    def chance(wanted, allowed, points):
        if not (wanted and allowed):
            return Fraction(not wanted)
        best = [
            max(chance(wanted - won, allowed - (not won), left) for won, left in outcomes(face, points))
            for face in range(1, 21)
        ]
        return sum(best) / 20

    return chance(successes, failures, who.resources["hero_points"])


@settings(max_examples=25)
@given(
    st.sampled_from([{}, {"natural-20": "must-meet-dc"}, {"nullified": "failure"}]),
    *(st.integers(0, 3), st.integers(0, 28), st.integers(1, 4), st.integers(1, 3), st.booleans()),
)
def test_a_challenge_equals_brute_force(rulings, points, dc, successes, failures, spending):
    who = sheet(rulings=rulings, skills={"Search": 5}, resources={"hero_points": points})
    answer = lab.challenge(
        prepare(who, "search", dc=dc), successes, failures, "best" if spending else "never"
    )
    assert answer.passed == brute_force(who, dc, successes, failures, spending)


def test_a_challenges_expected_length_agrees_with_icepool():
    def step(won, lost, passed):
        return (won, lost) if won == 4 or lost == 3 else (won + passed, lost + (not passed))

    ends = icepool.Die([(0, 0)]).map(
        lambda state, passed: step(*state, passed), icepool.d20 + 4 >= 15, repeat=6, star=False
    )
    answer = lab.challenge(prepare(TAVAN, "tracking", dc=15), 4, 3)
    assert answer.length == ends.map(sum, star=False).mean()
    assert answer.passed == ends.map(lambda state: state[0] == 4, star=False).probability(True)


def test_a_challenge_says_whether_to_spend_on_a_roll():
    check = prepare(sheet(resources={"hero_points": 5}), "search", dc=11)
    advice = {
        (face, failures): lab.challenge(check, 8, failures, "best", [face]).advice.spend
        for face, failures in [(10, 5), (6, 5), (6, 1), (15, 1)]
    }
    assert advice == {(10, 5): ("boost",), (6, 5): (), (6, 1): ("boost",) * 5, (15, 1): ()}


def test_a_comparison_puts_the_largest_change_first():
    rules = house(
        f'extends = "{TRAVELLER}"\ndcs.tough = 14\nskills.Spot.ability = "int"\nskills.Climb.armor = 0'
    )
    shifts = lab.compare([MARA], rules, ["spot", "climb", "listen"], ["tough"]).shifts
    assert [(each.skill, each.after - each.before) for each in shifts] == [
        ("Climb", Fraction(3, 20)),
        ("Spot", Fraction(2, 20)),
        ("Listen", Fraction(1, 20)),
    ]
    assert lab.compare([MARA], MARA.rules).shifts == []


def test_a_replay_lists_what_would_have_gone_differently_and_records_nothing(game):
    checks = [game.roll("mara", "search", face, dc=30) for face in (19, 18, 19)]
    game.undo(checks[2])
    before = game.log()
    replay = game.view().replay(load_rules(EXAMPLES / "house.toml"))
    assert (replay.checks, [(each.id, each.new_grade) for each in replay.changed]) == (
        2,
        [(checks[0].id, "dramatic-success")],
    )
    assert game.log() == before


def throws(ones, player="Mara"):
    return [
        (player, "fair", "d20", face) for face in [1] * ones + [2 + each % 19 for each in range(100 - ones)]
    ]


def test_eight_1s_in_100_rolls_is_ordinary():
    [tally] = luck(throws(8)).tallies
    assert (tally.lowest, tally.expected, tally.unusual) == (8, 5, False)
    assert tally.sentence.endswith("where 5 of each are expected. That is ordinary.")


def test_luck_allows_for_how_many_players_are_compared():
    others = [throw for name in "ABCDEFG" for throw in throws(5, name)]
    assert (luck(throws(12)).tallies[0].unusual, luck(throws(12) + others).tallies[-1].unusual) == (
        True,
        False,
    )


def test_typed_dice_are_counted_apart_and_secrets_stay_out_of_a_players_report(game):
    game.roll("mara", "search", 1)
    game.roll("mara", "search")
    game.roll("mara", "search", audience="blind")
    counts = [
        [(each.origin, each.rolls) for each in game.view(viewer).luck().tallies]
        for viewer in (game.player("mara"), game.view().viewer)
    ]
    assert counts == [[("fair", 1), ("typed", 1)], [("fair", 2), ("typed", 1)]]


@pytest.mark.parametrize(
    "question",
    [
        lambda: lab.grid([MARA] * 6, dcs=["-999..999"]),
        lambda: lab.grid([MARA], ["spot"], ["-999..999"], Situation(mods=("+1d100",))),
        lambda: lab.challenge(prepare(MARA, "spot", dc=15), 10**9, 10**9),
        lambda: lab.challenge(prepare(MARA, "spot", dc=15), 200, 200, "best"),
    ],
)
def test_work_past_the_bound_is_refused(question):
    with refused("over the limit"):
        question()


def test_the_lab_answers_on_the_command_line_in_every_form(folder):
    challenge = "lab challenge mara.toml search --dc 15 --successes 1 --failures 1"
    assert [run_json(f"{challenge} --spend {policy}")["passed"] for policy in ("never", "best")] == [
        "3/5",
        "13/20",
    ]
    assert "Spot,10,0.8,0.55," in run("lab grid mara.toml enzo.toml --skill spot --dc 10 --csv")
    assert "--with" in refusal("lab compare mara.toml")


D20 = icepool.d20


@pytest.mark.parametrize(
    ("options", "die"),
    [
        ({"advantage": True}, D20.highest(2)),
        ({"disadvantage": True}, D20.lowest(2)),
        ({"advantage": True, "disadvantage": True}, D20),
    ],
)
def test_advantage_and_disadvantage(options, die):
    check = prepare(load_rules(EXAMPLES / "advantage.toml"), dc=15, mods="+3", **options)
    assert check.odds().passed == (die + 3 >= 15).probability(True)


@pytest.mark.parametrize("dc", [-12, 1, 5, 11, 15, 21, 25, 35])
def test_four_degrees_with_a_step_for_a_natural_20_or_1(dc):
    def degree(face):
        by_total = sum(face >= bar for bar in (dc - 9, dc, dc + 10))
        return min(3, max(0, by_total + (face == 20) - (face == 1)))

    odds = prepare(load_rules(EXAMPLES / "four-degrees.toml"), dc=dc).odds()
    assert list(odds.grades.values()) == [D20.map(degree).probability(each) for each in range(4)]


def test_2d6_with_bands_at_7_and_10():
    odds = prepare(load_rules(EXAMPLES / "bands.toml"), mods="+1").odds()
    bands = (2 @ icepool.d6 + 1).map(lambda total: (total >= 7) + (total >= 10))
    assert list(odds.grades.values()) == [bands.probability(each) for each in range(3)]


def test_a_replay_finds_an_opposed_check_that_turns(game):
    sides = {
        "actor": Side(character="mara", skill="search"),
        "opponents": [Side(character="enzo", skill="spot")],
    }
    game.do("Oppose", faces=[10, 15], **sides)
    [turned] = game.view().replay(house(f'extends = "{TRAVELLER}"\nskills.Search.ability = "str"')).changed
    assert (turned.grade, turned.new_grade) == ("prevails", "is beaten")


def test_where_concentrating_hurts_moves_with_the_damage():
    curves = lab.curves(TAVAN, "tracking", situation=Situation(options={"damage": 20}))
    assert [turn.dc for turn in curves.turns] == [-3, -7]


def test_that_nobody_can_try_is_an_answer():
    assert lab.grid([MARA, ENZO], "disable device", "15").together("disable", 15).cannot == (
        "Mara Voss",
        "Enzo Bell",
    )


def test_rules_can_be_compared_on_skills_that_only_one_side_has():
    added = house(f'extends = "{TRAVELLER}"\nskills.Lore.ability = "int"')
    assert [each.before for each in lab.compare([MARA], added, "lore", 15).shifts] == [0]
    assert lab.compare([MARA, ENZO], load_rules(EXAMPLES / "four-degrees.toml"), "research", 15).shifts
