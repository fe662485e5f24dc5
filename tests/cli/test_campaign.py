import csv
import io
import json

import pytest
from support import invoke, refusal, run, run_json


@pytest.fixture(autouse=True)
def campaign(folder):
    run("new arkham --rules lovecraftian-traveller")
    run("add mara.toml enzo.toml")


def test_choose_and_amend_print_the_check_as_it_now_stands():
    check = run_json("check mara search --dc 15 --faces 8")
    boosted, amended = run_json(f"choose {check['id']} boost"), run_json("amend last --dc 16")
    assert [(each["id"], each["grade"]) for each in (boosted, amended)] == [
        (check["id"], "success"),
        (check["id"], "failure"),
    ]
    assert run_json("sheet mara")["resources"] == {"hero_points": 0}


def test_odds_and_sheet_files_record_nothing():
    run("check mara search --dc 15 --odds --ruling natural-20=must-meet-dc")
    run("oppose mara hide enzo spot --odds")
    run("check mara.toml search")
    assert len(run_json("log")) == 3


def test_the_campaign_is_named_by_option_or_environment_or_is_the_only_one(folder):
    run("new mars --rules red-planet")
    assert "arkham.campaign and mars.campaign" in refusal("log")
    assert len(run_json("-c mars.campaign log")) == 1
    assert len(json.loads(run("log --json", env={"HEROPOINT_CAMPAIGN": "arkham.campaign"}))) == 3
    assert "no campaign at gone.campaign" in refusal("-c gone.campaign log")
    assert not (folder / "gone.campaign").exists()


def test_adding_is_all_or_none():
    run("sheet --new --rules lovecraftian-traveller new.toml")
    assert "This sheet is for red-planet" in refusal("add new.toml tavan.toml")
    assert "already a character" in refusal("add new.toml mara.toml")
    assert len(run_json("party")["party"]) == 2


def test_an_edited_character_exports_as_they_now_roll():
    run(
        'edit mara --condition shaken --armor "full plate" --set skills.climb=3 --mod "+2 luck: rope" --on climb'
    )
    run("award mara 2")
    run("export mara now.toml")
    exported, played = run_json("sheet now.toml"), run_json("sheet mara")
    assert (exported["skills"], exported["resources"]) == (played["skills"], {"hero_points": 3})
    assert played["skills"]["Climb"]["bonus"] == -4


def test_the_campaign_keeps_its_rules_after_their_file_is_gone(folder):
    run("rules adopt house.toml")
    (folder / "house.toml").unlink()
    assert run_json("check mara search --dc 40 --faces 19")["grade"] == "dramatic-success"


def test_the_log_exports_as_csv_in_which_no_cell_is_a_formula(folder):
    (folder / "evil.toml").write_text('name = "=cmd()"')
    run("add evil.toml")
    run("check =cmd climb --mod -5 --faces 2")
    run(["note", "last", "@SUM(A1)"])
    rows = list(csv.DictReader(io.StringIO(invoke("log --csv").stdout_bytes.decode("utf-8-sig"))))
    assert [rows[-2][name] for name in ("character", "note", "total")] == ["'=cmd()", "'@SUM(A1)", "-3"]


def test_users_text_stays_text_in_a_recap():
    run("check mara search")
    run(["note", "last", "<b>[x](y)\n# big"])
    assert r"\<b\>\[x\](y) \# big" in run("recap --players")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check zed search", "Unknown character"),
        ("check mara search --rules srd-3.5", "follows the campaign's rules"),
        ("check mara.toml search --audience gm", "need a campaign"),
        ("oppose mara hide enzo.toml spot", "Add the sheet first"),
        ("choose nope boost", "no entry"),
        ("choose last boost", "not a check"),
        ("log --as \udcff", "not valid Unicode"),
        ("note last \udcff", "not plain text"),
        ("edit mara --set level=high", "Expected a whole number"),
        ("edit mara", "change nothing"),
        ("log --as zed", "Unknown character"),
        ("wait -- -1", "at least 0"),
        ("new arkham.campaign --rules red-planet", "exists already"),
    ],
    ids=ascii,
)
def test_bad_input_gets_exit_2_and_changes_nothing(command, message):
    assert message in refusal(command)
    assert len(run_json("log")) == 3
