"""The campaign file: nothing acknowledged is lost, and nothing unfit is touched."""

import json
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from playing import Game
from support import ROOT, refusal, refused, run

from heropoint import Error, Table, load_rules

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(statement)


def play_until_killed(path, acknowledgements):
    game = Game(path)
    while True:
        check = game.roll("mara", "search", 20)
        acknowledgements.send(check.id)
        for choice in ("take-point", "boost"):
            acknowledgements.send(game.choose(check, choice).id)


@posix_only
def test_200_kills_lose_no_acknowledged_entry(game):
    game.close()
    forking, moments, acknowledged = multiprocessing.get_context("fork"), random.Random(1), set()
    for kill in range(200):
        receiver, sender = forking.Pipe(duplex=False)
        child = forking.Process(target=play_until_killed, args=(game.path, sender))
        child.start()
        # Most kills land among the writes, and some while the file is being opened and recovered.
        if kill % 5:
            assert receiver.poll(30)
        time.sleep(moments.uniform(0, 0.006))
        child.kill()
        child.join()
        assert child.exitcode == -signal.SIGKILL
        while receiver.poll():
            acknowledged.add(receiver.recv())
    assert len(acknowledged) >= 160
    assert acknowledged <= {entry.id for entry in game.log()}
    assert game.verify() == len(game.log())


def race_for_the_point(path, check, start, results):
    with Game(path) as game:
        start.wait()
        try:
            game.choose(check, "boost")
            results.put("got it")
        except Error as error:
            results.put(str(error))


@posix_only
def test_of_eight_processes_that_race_for_one_point_one_gets_it(game):
    checks = [game.roll("mara", "search", 8, dc=15) for _ in range(8)]
    game.close()
    forking = multiprocessing.get_context("fork")
    start, results = forking.Barrier(8), forking.Queue()
    racers = [
        forking.Process(target=race_for_the_point, args=(game.path, each, start, results)) for each in checks
    ]
    for racer in racers:
        racer.start()
    outcomes = sorted(results.get(timeout=60)[:26] for _ in racers)
    for racer in racers:
        racer.join()
    assert outcomes == ["Mara Voss has 0 hero point"] * 7 + ["got it"]
    assert (game.points("mara"), game.verify()) == (0, 13)


@posix_only
def test_a_full_disk_fails_the_action_whole(game):
    import resource

    check = game.roll("mara", "search", 8, dc=15)
    # Enough for a part of the action to reach the write-ahead log.
    room = os.path.getsize(f"{game.path}-wal") + 6000  # noqa: PTH202

    def leave_no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    command = [sys.executable, "-B", "-m", "heropoint", "-c", game.path, "choose", check.id, "boost"]
    done = subprocess.run(command, preexec_fn=leave_no_room, capture_output=True, text=True)
    assert (done.returncode, done.stdout, "disk is full" in done.stderr) == (2, "", True)
    assert (game.points("mara"), game.verify()) == (1, 5)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("Dear diary" * 20), "not a heropoint campaign"),
        (lambda path: path.write_bytes(b""), "not a heropoint campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a heropoint campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 2"), "newer version"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: sql(path, "UPDATE records SET record = '{' WHERE id = 'settings'"), "damaged"),
        (lambda path: path.chmod(0o444), "read-only"),
    ],
    ids=["text", "empty", "foreign", "newer", "cut short", "garbled", "read-only"],
)
def test_an_unfit_file_gets_a_clear_error_and_is_left_untouched(game, spoil, message):
    game.close()
    spoil(game.path)
    before = game.path.read_bytes()
    assert message in refusal(["-c", str(game.path), "check", "mara", "search"])
    assert (game.path.read_bytes(), list(game.path.parent.iterdir())) == (before, [game.path])


@pytest.mark.parametrize(
    "tampering",
    [
        """UPDATE records SET record = replace(record, '"hero_points":1', '"hero_points":9')""",
        """UPDATE entries SET changes = replace(changes, '"total":15', '"total":16')""",
        "DELETE FROM entries WHERE seq = 3",
        "DELETE FROM entries WHERE seq = 5",
        "UPDATE records SET shelf = NULL",
    ],
)
def test_verify_finds_state_that_is_not_the_replay_of_the_log(game, tampering):
    game.roll("mara", "search", 9)
    assert game.verify() == 5
    sql(game.path, tampering)
    with refused("damaged"):
        game.verify()


def test_new_and_backup_never_overwrite(game):
    before = len(game.log())
    for overwrite in (
        lambda: Table.create(game.path, load_rules("red-planet")),
        lambda: game.backup(game.path),
    ):
        with refused("exists already"):
            overwrite()
    assert len(game.log()) == before


def test_a_backup_taken_in_use_is_whole(game, tmp_path):
    game.roll("mara", "search")
    game.backup(tmp_path / "copy.backup")
    with Game(tmp_path / "copy.backup") as copy:
        assert (copy.verify(), copy.log()) == (5, game.log())


@pytest.mark.parametrize("name", ["traveller", "red-planet"])
def test_a_format_1_campaign_still_opens_whole_and_plays_on(tmp_path, name):
    fixture = ROOT / "tests" / "fixtures" / f"format-1-{name}.campaign"
    with Game(shutil.copy(fixture, tmp_path)) as game:
        expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
        assert [[entry.id, entry.text, entry.struck] for entry in game.log()] == expected
        assert game.verify() == len(expected)
        old = next(entry.check for entry in game.log() if entry.check and not entry.struck)
        assert game.do("Amend", id=old.id, mods=["+1 later"]).about.total == old.total + 1
        assert run(["-c", str(game.path), "recap", "--all"]).startswith("# ")
