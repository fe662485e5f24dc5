"""Cells that a spreadsheet shows, and never runs."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator

_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def inert(cell: object) -> object:
    """Text that could be taken for a formula gets a leading apostrophe. So does text that has one."""
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith((*_STARTS_A_FORMULA, "'")) else cell
    )


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """UTF-8 with a byte order mark, without which Excel misreads it."""
    yield codecs.BOM_UTF8
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(inert, row))
        yield line.getvalue().encode()
