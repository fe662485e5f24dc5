import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TRAVELLER, bonus

import heropoint
from heropoint.importers import read_characters

RULES = heropoint.load_rules(TRAVELLER)
SCORES = "Abilities: Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10\n"
LURKER = """Bog Lurker
Small Undead (Aquatic)
Hit Dice:\t3d12 plus 2d8 (28 hp)
Armor Class:\t17 (+1 size, +2 Dex, +4 chain shirt), touch 13
Abilities:\tStr 12, Dex 15, Con —, Int 8, Wis 13, Cha 6
Skills:\tHide +11*, Jump –3, Move Silently +4, Spot +3, Survival +1 (+3 following tracks, +5 in bogs), Tumble +6
Feats:\tAlertnessB, Skill Focus (Hide)B, Weapon Focus (claw )
Environment:\tMarshes
"""
TOTALS = {"Hide": 11, "Jump": -3, "Move Silently": 4, "Spot": 3, "Survival": 1, "Tumble": 6}


def creatures(text):
    return read_characters(text.encode(), "folder/pasted.txt", RULES).characters


@pytest.mark.parametrize(
    "text",
    [
        LURKER,
        LURKER.replace("\n", "\r\n"),
        LURKER.replace("\n", "\n\n"),
        LURKER.replace(":\t", ":\n"),
        LURKER.replace(":\t", " "),
        LURKER.replace(" ", "\xa0"),
        LURKER.replace("Small", "Size/Type:\tSmall"),
        "\n".join(textwrap.fill(line, 30) for line in LURKER.splitlines()),
        "\n".join(f"| **{line}".replace("\t", "** | ") + " |" for line in LURKER.splitlines()),
        LURKER + "\nIt waits.\nSkills: Lurkers have a +4 racial bonus on Hide checks.\n",
    ],
)
def test_a_block_reads_alike_however_it_was_pasted(text):
    (lurker,) = creatures(text)
    sheet = lurker.sheet
    assert (sheet.name, sheet.level, sheet.size, sheet.abilities["con"]) == ("Bog Lurker", 5, "small", None)
    assert {name: bonus(sheet, name) for name in sheet.skills} == TOTALS
    assert lurker.warnings == []


def test_bonus_feats_and_armor_bear_on_skills_that_are_not_listed():
    (lurker,) = creatures(LURKER)
    assert (bonus(lurker.sheet, "listen"), bonus(lurker.sheet, "climb")) == (3, -1)
    assert not any(line.startswith("Spot") for line in lurker.adjustments)


def test_situational_totals_are_on_offer():
    sheet = creatures(LURKER)[0].sheet
    assert [bonus(sheet, "survival", mods=[name]) for name in ("following tracks", "in bogs")] == [3, 5]


def test_two_lines_are_enough_and_the_file_gives_the_name():
    (only,) = creatures(SCORES + "Skills: Spot +4.")
    assert (only.sheet.name, bonus(only.sheet, "spot")) == ("pasted", 4)


@pytest.mark.parametrize(
    ("line", "totals", "warnings"),
    [
        ("Knowledge (any two) +9", {"Knowledge (any two)": 9}, 1),
        ("Knowledge (arcana, history) +5", {"Knowledge (arcana)": 5, "Knowledge (history)": 5}, 0),
        ("Craft or Profession (any one) +4", {"Craft or Profession (any one)": 4}, 1),
        ("Psicraft +7", {"Psicraft": 7}, 1),
        ("Listen +5 Spot+ 6", {"Listen": 5, "Spot": 6}, 0),
        ("Hide +2 (+6 in reeds, Spot +1", {"Hide": 2, "Spot": 1}, 0),
        ("Hide +1O, Spot +1", {"Spot": 1}, 1),
        ("Spot +1, Spot +2", {"Spot": 1}, 1),
        ("—", {}, 0),
    ],
)
def test_odd_entries_cost_only_themselves(line, totals, warnings):
    (only,) = creatures(f"{SCORES}Skills: {line}")
    assert {name: bonus(only.sheet, name) for name in only.sheet.skills} == totals
    assert len(only.warnings) == warnings


def test_creatures_may_follow_one_another():
    found = creatures(LURKER + LURKER.replace("Bog", "Fen").replace("Spot +3", "Spot +8"))
    assert {each.sheet.name: bonus(each.sheet, "spot") for each in found} == {
        "Bog Lurker": 3,
        "Fen Lurker": 8,
    }


def test_creatures_may_stand_side_by_side():
    found = creatures(
        "\tMoth\tGreat Moth\n\tTiny Vermin\tLarge Vermin\nHit Dice:\t1/2 d8\t4d8\n"
        "Abilities:\tStr 1, Dex 14\tStr 15, Dex 12\nSkills:\tSpot +2\tSpot +7, Hide -3\n"
        "Feats:\tAlertness\t(same as moth)"
    )
    assert [
        (each.sheet.name, each.sheet.size, each.sheet.level, bonus(each.sheet, "spot")) for each in found
    ] == [
        ("Moth", "tiny", 1, 2),
        ("Great Moth", "large", 4, 7),
    ]
    assert bonus(found[1].sheet, "listen") == 2


def test_a_block_may_be_one_paragraph():
    (only,) = creatures(
        "Dock Thug: CR 1; Medium-size humanoid; HD 2d8+2; hp 11; Defense 11 (+1 Dex); Rep +0; Str 14,\n"
        "Dex 12, Con 13, Int 9, Wis 10, Cha 8.\nSkills: Drive +3, Read/Write English, Speak Language (Welsh).\n"
        "Feats: Brawl."
    )
    assert (only.sheet.name, only.sheet.level, only.sheet.abilities["cha"]) == ("Dock Thug", 2, 8)
    assert list(only.sheet.skills) == ["Drive", "Read/Write Language (English)", "Speak Language (Welsh)"]


@given(st.integers(0, len(LURKER)), st.integers(0, 30), st.text('()[],;:+-*"\t\n 019dé', max_size=8))
def test_a_damaged_block_is_read_or_refused(start, length, noise):
    with suppress(heropoint.Error):
        assert creatures(LURKER[:start] + noise + LURKER[start + length :])


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("more", ["", SCORES, SCORES + "Feats: Dodge\n"])
def test_a_name_before_a_repeated_skills_line_starts_a_creature(gap, more):
    found = creatures(f"Goblin\nSkills: Hide +5\n{more}{gap}Orc\nSkills: Spot +1\n{more}")
    assert {each.sheet.name: list(each.sheet.skills) for each in found} == {
        "Goblin": ["Hide"],
        "Orc": ["Spot"],
    }


ELVES = "Elves get a +2 racial bonus on Listen, Search, and Spot checks."


@pytest.mark.parametrize(
    ("line", "skills", "warnings"),
    [
        (ELVES, [], 1),
        (f"Hide +5\n\nCombat\nSkills: {ELVES}", ["Hide"], 0),
        ("Hide +5\nSkills: Apes can always choose to take 10, even if rushed.", ["Hide"], 0),
        (f"Hide +5. {ELVES} In grass, the bonus is +8.", ["Hide"], 1),
        ("Hide +5; Racial Modifiers +4 Ride, +4 Stealth", ["Hide"], 1),
        ("Hide +5; Racial Modifiers +4 Ride, +4 Stealth; Spot +2", ["Hide", "Spot"], 1),
        ("Hide +5\nSkills: Cats have a +4 Move Silently bonus.", ["Hide"], 0),
        ("Hide +5 in forests, Spot +2", ["Hide", "Spot"], 1),
        ("sleight of hand +5 spot +2", ["Sleight of Hand", "Spot"], 0),
    ],
)
def test_prose_is_no_skill_and_costs_at_most_one_warning(line, skills, warnings):
    (only,) = creatures(f"{SCORES}Skills: {line}")
    assert (list(only.sheet.skills), len(only.warnings)) == (skills, warnings)
