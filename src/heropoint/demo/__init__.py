"""A sample party for each game, and a short scene for them to play."""

from pathlib import Path

FOLDER = Path(__file__).parent

# Narration, then the command that settles it. The faces are given so that the story holds.
SCENES = [
    (
        "The Lovecraftian Traveller. Ida searches the harbour master's study by lantern.",
        'check ida.toml search --dc tough --mod "+2 lantern" --faces 6',
    ),
    (
        "She reads the ledger aloud, which is a mistake.",
        "check ida.toml decipher --dc challenging --faces 1",
    ),
    (
        "Or it would have been, without her hero point.",
        "check ida.toml decipher --dc challenging --faces 1 --spend nullify",
    ),
    (
        "Something is on the stairs. Enzo hides, and it looks for him.",
        "oppose enzo.toml hide watcher.toml spot --faces 12,9",
    ),
    (
        "Red Planet. Sola has a trail to follow across the dead sea bottom. Should she concentrate?",
        "check sola.toml tracking --dc impressive --concentrate --odds",
    ),
    (
        "Better not. She rolls the big die.",
        "check sola.toml tracking --dc impressive --faces 15",
    ),
]
