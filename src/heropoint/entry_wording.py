"""How a campaign's views are put into words, for every front end."""

from heropoint.campaign.records import Learning
from heropoint.campaign.views import OwnMember, SeenCheck, SeenRoll
from heropoint.checks.spending import amount_of
from heropoint.rules.ruleset import RuleSet

AUDIENCES = {
    "open": "Everyone sees it all",
    "hidden-dc": "Everyone sees all but the DC",
    "private": "Only the roller sees it",
    "blind": "Not even the roller sees it",
    "gm": "Nobody knows that it happened",
}


def marks(rolled: SeenCheck | SeenRoll) -> list[str]:
    """What is unusual about how a roll was made."""
    found = {
        "GM only" if rolled.audience == "gm" else rolled.audience.replace("-dc", " DC"): rolled.audience
        != "open",
        "real dice": rolled.origin == "typed",
        "seeded": rolled.origin == "seeded",
    }
    if isinstance(rolled, SeenCheck):
        found |= {"unasked": not rolled.asked, f"aids {rolled.helps}": bool(rolled.helps)}
    return [mark for mark, applies in found.items() if applies]


def consequences(check: SeenCheck) -> list[str]:
    """What the rules, and then the GM, say follows from a result."""
    waiting = (
        "The player's choice waits for the GM, since nobody asked for this check."
        if check.awaiting_gm
        else ""
    )
    lines = [*(note.text for note in check.notes), check.text, check.note and f"Note: {check.note}", waiting]
    return [line for line in lines if line]


def standing(member: OwnMember, rules: RuleSet) -> list[str]:
    """What there is to know of a character at a glance."""
    words = ["the GM's own"] * member.npc + ["retired"] * member.retired
    words += [amount_of(resource, amount, rules) for resource, amount in member.resources.items()]
    words += member.conditions
    words += [f"training in {skill} ({training_left(each)})" for skill, each in member.learning.items()]
    words += ["not finished"] * bool(member.unplaced) + ["may advance"] * member.advance_due
    return words + ([member.open_gain.prompt] if member.open_gain else [])


def training_left(learning: Learning) -> str:
    return f"{learning.days_left} days left" if learning.days_left else "until the GM says"
