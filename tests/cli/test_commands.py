import json
import os
import subprocess
import sys
from fractions import Fraction

import click
import pytest
from command_reference import every_command
from support import cases, invoke, refusal, run, run_json

from heropoint.rules.ruleset import SHIPPED

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize("case", cases("checks"), ids=lambda case: case["why"])
def test_known_answers(case):
    if case.get("refused"):
        assert refusal(["check", *case["args"]])
    else:
        answer = run_json(["check", *case["args"]])
        assert {field: answer[field] for field in case["expect"]} == case["expect"]


def test_a_seed_repeats_a_run():
    assert run("check mara.toml search --times 50 --dc 12 --seed 3") == run(
        "check mara.toml search --times 50 --dc 12 --seed 3"
    )
    assert run("roll 20d20 --seed 3") == run("roll 20d20 --seed 3") != run("roll 20d20 --seed 4")


def test_times_tallies_rolls_beside_the_exact_odds():
    answer = run_json("check tavan.toml tracking --dc 18 --concentrate --times 20000 --seed 1")
    assert sum(answer["tally"].values()) == 20000
    assert all(
        abs(answer["tally"][grade] / 20000 - Fraction(exact)) < 0.01
        for grade, exact in answer["grades"].items()
    )
    rolls = run_json("roll 2d6 --times 100 --seed 1")
    assert (sum(rolls["tally"].values()), rolls["outcomes"]["7"]) == (100, "1/6")


def test_a_boost_is_refused_on_a_real_natural_1():
    assert "Nullify that first" in refusal("check mara.toml search --dc 5 --faces 1 --spend boost")


def test_an_expression_may_start_with_a_minus_or_come_unquoted():
    assert run_json("roll -1d4 + 10 --faces 3")["total"] == 7


def test_a_house_rules_own_option_is_on_the_command_line(folder):
    (folder / "wind.toml").write_text(
        'extends = "red-planet"\nsituation.head-wind = { type = "number" }\nmodifiers.wind.value = "-head_wind"'
    )
    assert run_json("check --head-wind 3 tavan.toml tracking --rules wind.toml --odds")["bonus"] == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check mara.toml search --concentrate", 'The Lovecraftian Traveller has no option "concentrate"'),
        ("check mara.toml search --take 15", "Use 10 or 20"),
        ("check mara.toml search --dc 1000", "from -999 to 999"),
        ("check mara.toml search --dc 1.5", "not a DC"),
        ("check mara.toml search --faces x", "whole numbers"),
        ("check mara.toml search --faces 3 --odds", "Give one of them"),
        ("check mara.toml search --faces 3 --seed 1", "one or the other"),
        ("check mara.toml search --ruling natural-20=never", "always or must-meet-dc"),
        ("check mara.toml search --mod lantern", "starts with its number"),
        ("check mara.toml search --times 0", "--times"),
        ("check mara.toml search --aid mara.toml", "nobody aids themselves"),
        ("check mara.toml", "Name the skill"),
        ("check nobody.toml search", "Cannot read nobody.toml"),
        ("check tavan.toml swim --damage -1", "from 0 to 999"),
        ("oppose mara.toml hide tavan.toml search", "two sheets of one game"),
        ("roll 1d6 --ods", "--ods"),
        ("roll 1000d6 --times 1000000", "at most"),
        ("chekc", "Did you mean check"),
        ("rules show red-plnet", "Did you mean red-planet"),
        ("sheet --new --rules red-planet mara.toml", "exists already"),
    ],
)
def test_bad_input_gets_exit_2_and_one_message(command, message):
    assert message in refusal(command)


@pytest.mark.parametrize("rules", [*SHIPPED, "house.toml"])
def test_a_new_sheet_works_as_it_stands_and_with_its_examples_uncommented(folder, rules):
    (folder / "party").mkdir()
    run(f"sheet --new --rules {rules} party/new.toml")
    assert run_json("check party/new.toml climb --faces 5")["total"] == 5
    path = folder / "party/new.toml"
    head, tail = path.read_text(encoding="utf-8").split('# "A skill of your own"')
    path.write_text(
        head + '"A skill of your own"' + tail.replace("\n# ", "\n").replace("A standing", "#"),
        encoding="utf-8",
    )
    assert "A skill of your own" in run_json("sheet party/new.toml")["skills"]


def test_rules_show_says_where_each_row_came_from_and_what_is_assumed():
    assert "lovecraftian-traveller, then house.toml" in run("rules show house.toml --only grades")
    assert "vocations.trooper: rank and save above level 9" in run("rules show red-planet")


def test_colour_is_for_terminals_and_no_color_turns_it_off(monkeypatch):
    command = "check mara.toml search --dc 5 --faces 9"
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in run(command, color=True)
    assert "\x1b[" not in run(command)
    assert run(command, color=True, env={"NO_COLOR": "1"}) == run(command)


@pytest.mark.parametrize(
    "command",
    ["sheet evil.toml", "check evil.toml search", "check evil.toml search --json", "check evil.toml tumble"],
)
def test_users_text_cannot_drive_the_terminal(folder, command):
    name = json.dumps("\x1b]0;x\x07\x9b[bold]A")
    (folder / "evil.toml").write_text(
        f'rules = "srd-3.5"\nname = {name}\nskills.{name} = {{ ranks = 1, ability = "wis" }}'
    )
    output = invoke(command, color=True, env={"NO_COLOR": "1"}).output
    assert "[bold]A" in output
    assert not set(output) & set("\x1b\x07\x9b")


def test_every_commands_help_has_an_example():
    for path, command in every_command():
        assert "Example" in command.get_help(click.Context(command)), path


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("heropoint opp", "oppose"),
        ("heropoint check mara.toml kno", "knowledge-history"),
        ("heropoint check mara.toml search --dc nea", "nearly-impossible"),
        ("heropoint check tavan.toml search --conc", "--concentrate"),
        ("heropoint check --rules red", "red-planet"),
    ],
)
def test_shell_completion(line, offered):
    shell = {"_HEROPOINT_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    done = subprocess.run(
        [sys.executable, "-m", "heropoint"], env=os.environ | shell, capture_output=True, text=True
    )
    assert done.stdout.split() == [f"plain,{offered}"]
