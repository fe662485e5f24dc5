"""Entries and records in SQLite. Any number of threads and processes may share one file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from msgspec import DecodeError, json

from heropoint.campaign.records import Change, Entry, Record, Shelf
from heropoint.errors import Error
from heropoint.store import files

T = TypeVar("T")

_RECORD: "json.Decoder[Record]" = json.Decoder(Record)
_ENTRY = json.Decoder(Entry)
_CHANGES = json.Decoder(list[Change])
# Long reads go a page at a time, so that none holds a snapshot of the file open while its caller works.
_PAGE = 100
_PAST_THE_END = 2**62


def _text(value: object) -> str:
    return json.encode(value).decode()


class _Local(threading.local):
    connection: files.Connection | None = None
    # Inside a transaction nobody else can write, so what was read once still holds.
    records: dict[str, Record | None] | None = None


class Store:
    """Each thread has its own connection, so none ever sees another's unfinished action."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._absolute = path.absolute()
        self._local = _Local()
        self._connections: WeakSet[files.Connection] = WeakSet()

    def open(self) -> None:
        files.check_file(self.path)
        try:
            files.check_format(self._connection(), self.path)
        except sqlite3.Error as error:
            raise files.explained(error, self.path) from None

    def lay_out(self) -> None:
        """Turn an empty file into a campaign with no entries."""
        self._run("PRAGMA journal_mode = WAL")
        with self.transaction():
            for statement in files.SCHEMA.split(";"):
                self._run(statement)

    def close(self) -> None:
        for connection in list(self._connections):
            connection.close()
        self._local = _Local()

    def _connection(self) -> files.Connection:
        if self._local.connection is None:
            self._local.connection = files.connect(self._absolute)
            self._connections.add(self._local.connection)
        return self._local.connection

    def _run(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return (self._local.connection or self._connection()).execute(sql, parameters).fetchall()
        except UnicodeEncodeError:
            raise Error("That name is not valid Unicode. Type it again.") from None
        except sqlite3.Error as error:
            raise files.explained(error, self.path) from None

    def _decode(self, decoder: "json.Decoder[T]", text: str) -> T:
        try:
            return decoder.decode(text)
        except (DecodeError, TypeError) as error:
            raise files.damaged(self.path, error) from None

    @contextmanager
    def transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        """IMMEDIATE takes the write lock first, so a point that was seen is still there to spend."""
        self._run(f"BEGIN {mode}")
        self._local.records = {} if mode == "IMMEDIATE" else None
        try:
            yield
            self._run("COMMIT")
        finally:
            self._local.records = None
            if self._connection().in_transaction:
                self._run("ROLLBACK")

    def get(self, record_id: str) -> Record | None:
        known = self._local.records
        if known is not None and record_id in known:
            return known[record_id]
        rows = self._run("SELECT record FROM records WHERE id = ?", record_id)
        record = self._decode(_RECORD, rows[0][0]) if rows else None
        if known is not None:
            known[record_id] = record
        return record

    def has(self, record_id: str) -> bool:
        return bool(self._run("SELECT 1 FROM records WHERE id = ?", record_id))

    def put(self, record: Record) -> None:
        self._run(
            "INSERT INTO records (id, parent, shelf, record) VALUES (?, ?, ?, ?) ON CONFLICT (id) "
            "DO UPDATE SET parent = excluded.parent, shelf = excluded.shelf, record = excluded.record",
            record.id,
            *_filing(record),
            _text(record),
        )
        assert self._local.records is not None
        self._local.records[record.id] = record

    def shelf(self, shelf: Shelf, limit: int | None = None) -> list[Record]:
        return self._newest("shelf", shelf, limit)[::-1]

    def children(self, parent: str, limit: int | None = None) -> list[Record]:
        return self._newest("parent", parent, limit)

    def _newest(self, column: str, value: str, limit: int | None) -> list[Record]:
        sql = f"SELECT record FROM records WHERE {column} = ? ORDER BY seq DESC LIMIT ?"
        return [
            self._decode(_RECORD, text) for (text,) in self._run(sql, value, -1 if limit is None else limit)
        ]

    def newer_than(self, record_id: str) -> Iterator[Record]:
        rows = self._pages(
            "record FROM records", self._seq("records", record_id), _PAST_THE_END, newest_first=True
        )
        return (record for _, text in rows if not (record := self._decode(_RECORD, text)).struck)

    def append(self, entry: Entry, changes: list[Change]) -> None:
        self._run(
            "INSERT INTO entries (id, evening, entry, changes) VALUES (?, ?, ?, ?)",
            *(entry.id, entry.evening, _text(entry), _text(changes)),
        )

    def entry(self, entry_id: str) -> Entry | None:
        rows = self._run("SELECT entry FROM entries WHERE id = ?", entry_id)
        return self._decode(_ENTRY, rows[0][0]) if rows else None

    def latest(self) -> str:
        return str(self._run("SELECT id FROM entries ORDER BY seq DESC LIMIT 1")[0][0])

    def changes(self, entry_id: str) -> list[Change]:
        return self._decode(_CHANGES, self._run("SELECT changes FROM entries WHERE id = ?", entry_id)[0][0])

    def entries(
        self,
        *,
        after: str | None = None,
        before: str | None = None,
        evening: int | None = None,
        newest_first: bool = False,
    ) -> Iterator[Entry]:
        low = self._seq("entries", after) if after else 0
        high = self._seq("entries", before) if before else _PAST_THE_END
        only = "" if evening is None else f"AND evening = {evening:d}"
        for _, text in self._pages("entry FROM entries", low, high, newest_first, only):
            yield self._decode(_ENTRY, text)

    def _seq(self, table: str, row_id: str) -> int:
        rows = self._run(f"SELECT seq FROM {table} WHERE id = ?", row_id)
        return int(rows[0][0]) if rows else _PAST_THE_END

    def _pages(
        self, columns: str, low: int, high: int, newest_first: bool = False, only: str = ""
    ) -> Iterator[Any]:
        order = "DESC" if newest_first else "ASC"
        sql = f"SELECT seq, {columns} WHERE seq > ? AND seq < ? {only} ORDER BY seq {order} LIMIT {_PAGE}"
        while rows := self._run(sql, low, high):
            yield from rows
            if len(rows) < _PAGE:
                return
            low, high = (low, rows[-1][0]) if newest_first else (rows[-1][0], high)

    def answer(self, key: str) -> list[str] | None:
        rows = self._run("SELECT entries FROM answers WHERE key = ?", key)
        return str(rows[0][0]).split() if rows else None

    def keep_answer(self, key: str, entry_ids: Sequence[str]) -> None:
        self._run("INSERT INTO answers VALUES (?, ?)", key, " ".join(entry_ids))

    def access(self, name: str) -> str | None:
        rows = self._run("SELECT value FROM access WHERE name = ?", name)
        return rows[0][0] if rows else None

    def set_access(self, name: str, value: str) -> None:
        self._run("INSERT OR REPLACE INTO access VALUES (?, ?)", name, value)

    def revoke_access(self, value: str) -> int:
        return len(self._run("DELETE FROM access WHERE value = ? RETURNING name", value))

    def history(self) -> Iterator[tuple[Entry, list[Change]]]:
        for _, entry_id, evening, text, changes in self._pages(
            "id, evening, entry, changes FROM entries", 0, _PAST_THE_END
        ):
            entry = self._decode(_ENTRY, text)
            if (entry.id, entry.evening) != (entry_id, evening):
                raise files.damaged(self.path, f"entry {entry_id} is misfiled")
            yield entry, self._decode(_CHANGES, changes)

    def records(self) -> Iterator[Record]:
        for _, record_id, parent, shelf, text in self._pages(
            "id, parent, shelf, record FROM records", 0, _PAST_THE_END
        ):
            record = self._decode(_RECORD, text)
            if (record.id, *_filing(record)) != (record_id, parent, shelf):
                raise files.damaged(self.path, f"record {record_id} is misfiled")
            yield record

    def check_pages(self) -> int:
        """Have SQLite check its own structures, and that no entry is gone. Gives the number of entries."""
        [(verdict,)] = self._run("PRAGMA integrity_check(1)")
        [(count, last)] = self._run("SELECT count(*), max(seq) FROM entries")
        if verdict != "ok" or count != last:
            raise files.damaged(self.path, "entries are missing" if verdict == "ok" else verdict)
        return int(count)

    def back_up(self, to: Path) -> None:
        with files.new_file(to):
            try:
                with closing(files.connect(to)) as copy:
                    self._connection().backup(copy)
            except sqlite3.Error as error:
                raise files.explained(error, to) from None


def _filing(record: Record) -> tuple[str | None, str | None]:
    return (None, None) if record.struck else (record.parent, record.shelf)
