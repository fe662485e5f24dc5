import subprocess
import tempfile
import time
import tracemalloc
from functools import cache
from pathlib import Path
from statistics import median

from bench.measure import EXAMPLES, HEROPOINT, bare_database, costs, peak_megabytes
from heropoint import GM, Table, load_rules, load_sheet
from heropoint.campaign.commands import AddCharacter, Award, Choose, RollCheck, Undo

SMALL, LARGE = 200, 200_000
CHECK = RollCheck(character="mara", skill="search", dc=15, faces=(8,))
PYTHON = {
    "a check": lambda table: table.act(GM, CHECK),
    "a spend": lambda table: table.act(GM, Choose(id="last", choice="boost")),
    "an undo": lambda table: table.act(GM, Undo(id="last")),
    "the latest 50 entries": lambda table: table.view().log(50),
}
COMMAND_LINE = {
    "a check": "check mara search --dc 15 --faces 8",
    "a spend": "choose last boost",
    "an undo": "undo last",
    "the latest 50 entries": "log --limit 50",
}
_folder = tempfile.TemporaryDirectory()


@cache
def campaign_of(entries):
    """A campaign that was really played: checks of each audience, with awards and spends among them."""
    path = Path(_folder.name) / f"{entries}.campaign"
    with Table.create(path, load_rules("lovecraftian-traveller")) as table:
        table.act(GM, *(AddCharacter.of(load_sheet(EXAMPLES / name)) for name in ("mara.toml", "enzo.toml")))
        audiences = ["open", "open", "open", "hidden-dc", "private", "blind", "gm"]
        scene = [RollCheck(character="enzo", skill="spot", dc=12, audience=each) for each in audiences]
        scene += [Award(character="mara"), CHECK, Choose(id="last", choice="boost")]
        for _ in range(entries // 100):
            table.act(GM, *scene * 10)
        table.act(GM, Award(character="mara", amount=900))
    return path


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def allocated(work, table):
    tracemalloc.start()
    work(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(interface, works, subjects, measure, rounds, show=None):
    """Each round does every kind of work on each campaign, in order, since each needs the one before."""
    samples = {(name, subject): [] for name in works for subject in subjects}
    for _ in range(rounds):
        for subject in subjects:
            for name, work in works.items():
                samples[name, subject].append(measure(work, subject))
    for name in works:
        small, large = (median(samples[name, subject]) for subject in subjects)
        costs(
            f"{name} at {LARGE:,} entries, {interface}",
            large,
            f"at {SMALL}",
            small,
            1.5,
            *filter(None, [show]),
        )


def run():
    paths = [campaign_of(SMALL), campaign_of(LARGE)]
    megabytes = "{:.3g} MB".format
    with Table(paths[0]) as small, Table(paths[1]) as large:
        compare("Python", PYTHON, [small, large], timed, 40)
        compare("Python's memory", PYTHON, [small, large], allocated, 3, megabytes)
        durable_check(large)

    def command(arguments, path):
        return [HEROPOINT, "-c", path, *arguments.split()]

    def process(arguments, path):
        return timed(lambda: subprocess.run(command(arguments, path), stdout=subprocess.DEVNULL, check=True))

    compare("command line", COMMAND_LINE, paths, process, 5)
    compare("its memory", COMMAND_LINE, paths, lambda *both: peak_megabytes(command(*both)), 1, megabytes)


def durable_check(table):
    insert = bare_database(Path(_folder.name) / "bare.db")
    check = RollCheck(character="mara", skill="search", dc=15)
    pairs = [(timed(table.act, GM, check), timed(insert, "x" * 200)) for _ in range(2000)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    costs("a durable check", ours, "a bare insert and commit", theirs, 4)
