"""What can happen to a result afterwards: choices, amendments, notes and reveals."""

from msgspec.structs import replace

from heropoint.campaign.action import Action
from heropoint.campaign.audiences import concealed
from heropoint.campaign.commands import Amend, Annotate, Choose, Reveal
from heropoint.campaign.reading import Reader
from heropoint.campaign.records import Character, CheckRecord, FreeRoll, Record, Request
from heropoint.campaign.rejudging import check_of, judge_again, with_result
from heropoint.campaign.rolls import helpers_from
from heropoint.checks.results import grade_words
from heropoint.errors import Error, Forbidden
from heropoint.names import Names, listed
from heropoint.rules.modifier_text import read_modifier
from heropoint.rules.rows import Choice


def why_not(reader: Reader, record: CheckRecord, choice: Choice) -> str | None:
    """What keeps the viewer from a choice, apart from the dice and the price."""
    viewer = reader.viewer
    if not viewer.controls(record.character):
        return "That is not your check. Spend and choose on your own."
    if concealed(record.audience):
        # The GM may spend unseen, but a reward is the player's to choose.
        if not viewer.is_gm or (choice.is_reward and not reader.get(Character, record.character).npc):
            return "This check is concealed, so its choices wait until the GM reveals it."
    elif not (viewer.is_gm or choice.is_reward) and record.window != reader.settings.evenings_ended:
        return "That evening is over. Only the GM can spend on its checks now."
    return None


def choose(action: Action, command: Choose) -> None:
    record = action.subject(command.id, CheckRecord, "a check")
    rules = action.rules_at(record.rules)
    if not rules.choices:
        raise Error(f"{rules.name} has no points or choices. To change a result, amend it.")
    choice: Choice = rules.names["choices"].find(command.choice)
    if problem := why_not(action, record, choice):
        raise Forbidden(problem)

    old = record.result
    if made := [name for name in old.chosen if choice.excludes(rules.choices[name])]:
        raise Error(f"{old.character} has already chosen {made[0]} on this check. The GM can undo that.")
    result = judge_again(check_of(action, record).choosing((*old.chosen, choice.id)), old, None)
    if len(result.chosen) <= len(old.chosen):
        raise Error(f"Cannot choose {choice.id}. {choice.refusal}")

    text = f"{old.character}, on {old.skill}: {choice.label}"
    if choice.change > 0 and not record.asked and not action.viewer.is_gm:
        if record.awaiting_gm == choice.id:
            raise Error("That choice is already waiting for the GM.")
        action.enter("choose", replace(record, awaiting_gm=choice.id), text=f"{text}, if the GM agrees.")
    else:
        changed = with_result(record, result, rules)
        action.enter("choose", changed, *_helped_check(action, changed), text=f"{text}.")


def amend(action: Action, command: Amend) -> None:
    record = action.subject(command.id, CheckRecord, "a check")
    rules, old = action.rules_at(record.rules), record.situation
    mods = list(old.mods)
    for name in command.remove_mods:
        labels = {typed.label: mod for mod in mods if (typed := read_modifier(mod, rules))}
        mend = 'To cancel one from the sheet, add its opposite: "-2 not here".'
        mods.remove(Names("added modifier", labels | {mod: mod for mod in mods}, mend).find(name))
    situation = replace(
        old,
        dc=old.dc if command.dc is None else command.dc,
        mods=(*mods, *command.mods),
        options=old.options | command.options,
    )
    amended = replace(record, situation=situation)
    result = judge_again(check_of(action, amended), record.result, action.dice)
    if result == record.result:
        raise Error("That would change nothing. Give another DC, a modifier or an option.")

    before = record.result
    changes = [f"the total from {before.total} to {result.total}"] if before.total != result.total else []
    if before.grade != result.grade:
        changes.append(f"the grade to {grade_words(result.grade or 'none')}")
    text = f"The GM amends {before.character}'s {before.skill}" + (
        f", changing {listed(changes, 'and')}." if changes else "."
    )
    secret = (
        f"The DC goes from {'none' if before.dc is None else before.dc} to {result.dc}."
        if before.dc != result.dc
        else ""
    )
    amended = with_result(amended, result, rules)
    action.enter("amend", amended, *_helped_check(action, amended), text=text, secret=secret)


def _helped_check(action: Action, aid: CheckRecord) -> list[CheckRecord]:
    """If this is aid that was used, the check that it helped, judged again."""
    helped = action.state.get(aid.helps) if aid.helps else None
    if not isinstance(helped, CheckRecord):
        return []
    allies = [aid if each.id == aid.id else each for each in action.children(CheckRecord, helped.id)]
    helped = replace(helped, situation=replace(helped.situation, helpers=helpers_from(allies)))
    check = check_of(action, helped)
    return [with_result(helped, judge_again(check, helped.result, None), check.rules)]


def annotate(action: Action, command: Annotate) -> None:
    record = action.subject(command.id, (CheckRecord, FreeRoll), "a check or a roll")
    assert isinstance(record, CheckRecord | FreeRoll)
    note = command.text.strip()
    if note == record.note:
        raise Error("That would change nothing. Give the text of the note.")
    action.enter(
        "note", replace(record, note=note), text="The GM adds a note." if note else "The GM removes a note."
    )


def reveal(action: Action, command: Reveal) -> None:
    record = action.subject(command.id, (CheckRecord, FreeRoll, Request), "a check, a roll or a request")
    assert isinstance(record, CheckRecord | FreeRoll | Request)
    revealed: list[Record] = [_opened(action, record)]
    originals: list[Record] = [record]
    if isinstance(record, Request):
        answers = action.children(CheckRecord, record.id)
        originals += answers
        revealed += [_opened(action, answer) for answer in answers]
    if revealed == originals:
        raise Error(f"Everyone can already see entry {record.id}.")
    what = (
        f"{record.result.character}'s {record.result.skill}" if isinstance(record, CheckRecord) else "a roll"
    )
    action.enter("reveal", *revealed, text=f"The GM reveals {what}.")


def _opened(action: Action, record: CheckRecord | FreeRoll | Request) -> Record:
    if isinstance(record, Request):
        parts = {character: replace(part, audience="open") for character, part in record.parts.items()}
        return replace(record, audience="open", parts=parts)
    if isinstance(record, CheckRecord) and record.audience != "open":
        return replace(record, audience="open", window=action.settings.evenings_ended)
    return replace(record, audience="open")
