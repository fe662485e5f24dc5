"""The odds come from the same judge as the roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support import AVERAGE, TRAVELLER, refused, sheet

from heropoint import RandomDice, aid, oppose, prepare
from heropoint.dice import TypedDice, parse

SCORES = st.fixed_dictionaries(dict.fromkeys(AVERAGE, st.integers(6, 30)))
MODS = st.lists(
    st.sampled_from(["+2 morale: a", "-3 b", "+1d4 morale: c", "-1d3 d", "+1 morale: e"]),
    max_size=3,
    unique=True,
)
SKILLS = st.sampled_from(["Climb", "Search", "Swim"])


@st.composite
def checks(draw, games=(TRAVELLER, "srd-3.5", "srd-modern", "red-planet"), dcs=None, mods=MODS):
    rules, skill = draw(st.sampled_from(games)), draw(SKILLS)
    fields = {
        "level": draw(st.integers(1, 20)),
        "scores": draw(SCORES),
        "armor_penalty": draw(st.integers(-5, 0)),
    }
    situation = {"dc": draw(st.integers(-5, 45) if dcs is None else dcs), "mods": draw(mods)}
    if rules == "red-planet":
        fields["skills"] = {skill: draw(st.sampled_from(["trained", "cross-trained", "in-training"]))}
        situation |= {"concentrate": draw(st.booleans()), "damage": draw(st.integers(0, 4))}
    else:
        fields["skills"] = {skill: draw(st.integers(0, 20)) / 2}
    if rules == TRAVELLER:
        fields["resources"] = {"hero_points": 3}
        fields["rulings"] = draw(
            st.sampled_from([{}, {"natural-20": "must-meet-dc"}, {"nullified": "failure"}])
        )
        situation["spend"] = draw(st.sampled_from([[], ["boost"], ["boost", "nullify", "boost"]]))
    return prepare(sheet(rules, **fields), skill, **situation)


def every_fall(check):
    expressions = [check.expression, *(parse(each.dice) for each in check.modifiers if each.dice)]
    dice = [term.die for each in expressions for term in each.terms for _ in range(term.count)]
    return list(product(*(die.faces for die in dice)))


@settings(max_examples=150)
@given(checks())
def test_exact_odds_equal_the_tally_of_judging_every_face(check):
    results = [check.judge(*faces) for faces in every_fall(check)]
    tally, odds = Counter(result.grade for result in results), check.odds()
    assert odds.grades == {grade: Fraction(tally[grade], len(results)) for grade in check.rules.scale}
    assert odds.passed == Fraction(sum(result.passed for result in results), len(results))


@given(checks(), st.integers())
def test_the_same_faces_always_give_the_same_result(check, seed):
    result = check.roll(RandomDice(seed))
    assert result == check.judge(*result.faces) == check.roll(seed=seed)


@settings(max_examples=30)
@given(st.data(), st.sampled_from([TRAVELLER, "srd-modern", "red-planet"]))
def test_opposed_odds_equal_the_tally_of_every_pair_of_faces(data, rules):
    sides = checks(games=[rules], dcs=st.none(), mods=st.just([]))
    contest = oppose(data.draw(sides), replace(data.draw(sides), dc_changes=())).again()
    firsts, seconds = (
        [check.judge(*faces) for faces in every_fall(check)] for check in (contest.first, contest.second)
    )
    winners = Counter(contest.decide(first, second).winner for first in firsts for second in seconds)
    assert contest.odds() == Fraction(winners["first"], winners["first"] + winners["second"])


def test_aided_odds_equal_the_tally_of_every_face():
    aided = aid(prepare(sheet(), "search", dc=15), sheet(name="Ally", skills={"Search": 3}))
    tally = Counter(aided.roll(TypedDice(faces))[0].grade for faces in product(range(1, 21), repeat=2))
    assert aided.odds().grades == {grade: Fraction(count, 400) for grade, count in tally.items()}


def test_a_dice_modifier_leaves_the_natural_to_the_checks_own_dice():
    check = prepare(sheet(), "search", dc=20, mods="+1d4 blessing")
    assert str(check.judge(17, 3)) == "d20 [17] + 0 Intelligence + 3 blessing (1d4) = 20    SUCCESS"
    assert (check.judge(1, 4).natural, check.judge(1, 4).grade) == (1, "dramatic-failure")


def test_a_dice_modifier_stacks_by_what_it_rolls():
    check = prepare(sheet(), "search", mods=["+2 morale: song", "+1d4 morale: blessing"])
    assert [check.judge(10, face).total for face in (1, 2, 3, 4)] == [12, 12, 13, 14]


def test_odds_with_too_many_dice_as_modifiers_are_refused():
    with refused("over the limit"):
        prepare(sheet(), "search", dc=10, mods=["+1d100 luck: a"] * 4).odds()


def test_a_point_pays_for_one_roll_of_an_opposed_check():
    hero = sheet(resources={"hero_points": 1})
    contest = oppose(prepare(hero, "spot", spend="boost"), prepare(sheet(), "spot", mods="+1"))
    assert [each.first.chosen for each in contest.judge(5, 5, 7, 5)] == [("boost",), ()]
    winners = Counter(contest.judge(*faces)[0].winner for faces in product(range(1, 21), repeat=2))
    assert contest.odds() == (winners["first"] + winners[None] * contest.again().odds()) / 400
