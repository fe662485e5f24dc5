"""A table with a party at it, and shorthand for playing."""

from support import EXAMPLES, TRAVELLER

from heropoint import GM, Table, demo, load_rules, load_sheet
from heropoint.campaign import commands

PARTIES = {
    TRAVELLER: [EXAMPLES / "mara.toml", EXAMPLES / "enzo.toml", demo.FOLDER / "watcher.toml"],
    "red-planet": [
        EXAMPLES / "tavan.toml",
        *(demo.FOLDER / f"{name}.toml" for name in ("sola", "varo", "sentry")),
    ],
}


class Game(Table):
    @classmethod
    def start(cls, path, rules=TRAVELLER):
        game = cls.create(path, load_rules(rules), "Test")
        *players, npc = map(load_sheet, PARTIES[rules])
        game.act(GM, *map(commands.AddCharacter.of, players), commands.AddCharacter.of(npc, npc=True))
        return game

    def viewer(self, who):
        return self.player(who) if isinstance(who, str) else who

    def do(self, command, by=GM, **fields):
        """The last entry that the command, given by name, makes."""
        return self.act(self.viewer(by), getattr(commands, command)(**fields))[-1]

    def roll(self, character, skill, *faces, by=GM, **fields):
        return self.do("RollCheck", by, character=character, skill=skill, faces=faces or None, **fields).check

    def choose(self, check, choice, by=GM):
        return self.do("Choose", by, id=check.id, choice=choice)

    def undo(self, entry):
        return self.do("Undo", id=entry.id)

    def now(self, entry, viewer=GM):
        """An entry as it now stands."""
        return self.view(self.viewer(viewer)).entry(entry.id)

    def log(self, viewer=GM):
        return self.view(self.viewer(viewer)).log()

    def points(self, character):
        return self.view().sheet(character).resources["hero_points"]
