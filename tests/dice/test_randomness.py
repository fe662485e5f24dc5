import multiprocessing
import threading
from collections import Counter

import pytest

import heropoint
from heropoint.dice import RandomDice
from heropoint.dice.sources import FATE, Die


@pytest.mark.parametrize(
    "die", [*(Die(1, n) for n in (2, 3, 4, 6, 8, 10, 12, 20, 100, 129, 255, 256, 1000)), FATE], ids=str
)
def test_each_die_size_is_uniform(die):
    sides, expected = len(die.faces), 400
    source = RandomDice(seed=7)
    counts = Counter(face for _ in range(expected) for face in source.draw(die, sides))
    chi_squared = sum((counts[face] - expected) ** 2 / expected for face in die.faces)
    freedom = sides - 1
    assert counts.keys() == set(die.faces)
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5 + 4


def test_a_seed_repeats_a_run_and_another_seed_does_not():
    first, again, other = (heropoint.roll("30d20", seed=seed).faces for seed in (5, 5, -5))
    assert first == again != other


def test_threads_never_share_faces():
    runs = []
    threads = [
        threading.Thread(
            target=lambda: runs.extend([tuple(heropoint.roll("16d100").faces) for _ in range(2000)])
        )
        for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(set(runs)) == 8000


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_does_not_repeat_its_parent():
    heropoint.roll("1d200")
    method = "fork" if "fork" in multiprocessing.get_all_start_methods() else None
    with multiprocessing.get_context(method).Pool(1) as pool:
        child = pool.apply(heropoint.roll, ["16d200"])
    assert child.faces != heropoint.roll("16d200").faces
