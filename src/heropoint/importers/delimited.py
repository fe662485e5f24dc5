"""A party table as CSV, or as the tabbed text that copying cells gives."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from heropoint.errors import Error
from heropoint.importers.party_table import MAX_ROWS, find_headings, read_table, too_large
from heropoint.importers.report import Report
from heropoint.rules.ruleset import RuleSet

_DELIMITERS = ",;\t|"
# A last line of our own. The reader runs it into the cell before it if a quote was left open.
_END = "\x00end"


def read_delimited(text: str, source: str, rules: RuleSet) -> Report | None:
    """None if the text has no party's headings. The delimiter is the one that finds the most of them."""
    found = []
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            if headings := find_headings(_rows(text, delimiter), rules):
                found.append((headings, delimiter))
    if not found:
        return None
    headings, delimiter = max(found, key=lambda each: each[0].known)
    mend = "Close the quote, or save the file again from the spreadsheet."
    try:
        rows = list(islice(_rows(f"{text}\n{_END}", delimiter), 2 * MAX_ROWS))
    except csv.Error as error:
        raise Error(f"{source} is not valid CSV: {error}. {mend}") from None
    if len(rows) == 2 * MAX_ROWS:
        raise too_large(source)
    if rows.pop() != [_END]:
        raise Error(f"{source}, row {len(rows) + 1}: A quote is never closed. {mend}")
    while not any(rows[-1]):
        rows.pop()
    return read_table(rows, headings, source, rules)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
