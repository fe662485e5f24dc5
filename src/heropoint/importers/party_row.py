"""One row of a party table as a sheet."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from heropoint.errors import Error
from heropoint.importers.cells import is_blank, name_and_value, number, read_list, read_record, split_records
from heropoint.importers.columns import MODIFIER_WORDS, SKILL_WORDS, Column
from heropoint.importers.draft import Draft
from heropoint.importers.report import Imported
from heropoint.names import quoted
from heropoint.rules.modifier_text import read_modifier
from heropoint.rules.ruleset import RuleSet
from heropoint.rules.sheet_skills import BY_LETTER_CASE, training_by_case
from heropoint.rules.skills import skill_named
from heropoint.rules.vocabulary import IN_TRAINING, TRAINING

_ESSENTIAL = ("name", "vocation", "rank")


def read_row(cells: Iterable[tuple[Column, str]], where: str, rules: RuleSet) -> Imported:
    filled = [(column, text) for column, text in cells if _says_something(column, text)]
    essentials = {column.field: _value(column, text) for column, text in filled if column.field in _ESSENTIAL}
    draft = Draft(essentials, rules, where)
    for column, text in filled:
        if column.form in _SEVERAL:
            split, add = _SEVERAL[column.form]
            for item in split(text):
                label = f"{quoted(item)} under {column.heading}"
                try:
                    add(draft, label, column, item)
                except Error as error:
                    draft.leave_out(label, error)
        elif column.field not in _ESSENTIAL:
            label = f"{quoted(text.strip())} under {column.heading}"
            value = _skill_fields(text, column.ability) if column.form == "skill" else _value(column, text)
            draft.add(label, column.field, value, column.name)
    return draft.finish()


def _says_something(column: Column, text: str) -> bool:
    """A dash is an empty cell, except where it is an ability that the creature lacks, or free text."""
    return bool(text.strip()) and (column.field in ("name", "notes", "abilities") or not is_blank(text))


def _value(column: Column, text: str) -> object:
    if column.form == "text":
        return text if column.field == "notes" else text.strip()
    return "—" if is_blank(text) else number(text.strip())


def _skill_fields(text: str, ability: str | None = None) -> dict[str, Any]:
    text = text.strip()
    fields = {"training": text} if TRAINING.get(text) else {"ranks": number(text)}
    return {**fields, "ability": ability} if ability else dict(fields)


def _add_skill(draft: Draft, label: str, name: str, fields: dict[str, Any]) -> None:
    if "ability" not in fields and not skill_named(draft.rules, name):
        fields["ability"] = draft.own_ability(name)
    draft.add(label, "skills", fields, name)


def _add_item(draft: Draft, label: str, column: Column, item: str) -> None:
    draft.add(label, column.field, item)


def _add_listed_skill(draft: Draft, label: str, column: Column, item: str) -> None:
    if column.form == "in-training":
        _add_skill(draft, label, item, {"training": IN_TRAINING})
    elif not draft.rules.ranks_follow_level:
        ranked = re.fullmatch(r"(.+?):? (\d+(?:\.5)?)", item)
        if ranked is None:
            raise Error("Write a skill and its ranks, with no sign: Search 4.")
        _add_skill(draft, label, ranked[1], _skill_fields(ranked[2]))
    elif skill_named(draft.rules, item):
        draft.add(label, "skills", BY_LETTER_CASE, item)
    else:
        _add_skill(draft, label, item, {"training": training_by_case(item)})


def _add_skill_record(draft: Draft, label: str, column: Column, item: str) -> None:
    head, details = read_record(item, SKILL_WORDS)
    name, value = name_and_value(head)
    _add_skill(draft, label, name, _skill_fields(value) | details)


def _add_modifier(draft: Draft, label: str, column: Column, item: str) -> None:
    head, details = read_record(item, MODIFIER_WORDS)
    # As typed after --mod: `+2 competence: lens`.
    typed = read_modifier(head, draft.rules) if head.startswith(("+", "-", "−", "–")) else None
    if typed is None:
        name, value = name_and_value(head)
        draft.add(label, "modifiers", {"label": name, "value": number(value), **details})
    elif typed.to_dc:
        raise Error("A standing modifier goes on the roll. Give it the other sign, without the DC.")
    else:
        draft.add(
            label, "modifiers", {"label": typed.label, "value": typed.amount, "type": typed.type, **details}
        )


# For each form of cell that holds several entries: how to part them, and how to add one.
_SEVERAL: dict[str, tuple[Callable[[str], list[str]], Callable[[Draft, str, Column, str], None]]] = {
    "list": (read_list, _add_item),
    "skill-list": (read_list, _add_listed_skill),
    "in-training": (read_list, _add_listed_skill),
    "skill-details": (split_records, _add_skill_record),
    "modifiers": (split_records, _add_modifier),
}
