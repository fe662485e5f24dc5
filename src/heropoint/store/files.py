"""Creating, opening and copying campaign files, and what to say when one cannot be used."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from heropoint.errors import Error, StorageError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"hero")
_BUSY_SECONDS = 30

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};

CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    evening INTEGER NOT NULL,
    entry TEXT NOT NULL,
    changes TEXT NOT NULL
);
CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    parent TEXT,
    shelf TEXT,
    record TEXT NOT NULL
);
CREATE INDEX records_by_parent ON records (parent) WHERE parent IS NOT NULL;
CREATE INDEX records_by_shelf ON records (shelf) WHERE shelf IS NOT NULL;

-- The entries that each request key made, so that a repeat gets the same answer.
CREATE TABLE answers (key TEXT PRIMARY KEY, entries TEXT NOT NULL) WITHOUT ROWID;
-- Who may come in, and where. It is no part of the story, so it is not in the log.
CREATE TABLE access (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
"""


class Connection(sqlite3.Connection):
    """A subclass can be weakly referenced, which lets a finished thread's connection go."""


def connect(path: Path) -> Connection:
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw",
        uri=True,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=Connection,
    )
    try:
        # fullfsync is what it takes on macOS for a commit to reach the disk.
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def check_file(path: Path) -> None:
    """Refuse a file that SQLite should not be let near: even reading one leaves files beside it."""
    try:
        mode = path.stat().st_mode
    except (OSError, ValueError):
        raise Error(
            f"There is no campaign at {path}. Check the name, or start one with `heropoint new`."
        ) from None
    if not stat.S_ISREG(mode):
        raise _not_a_campaign(path)
    if not mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        raise _read_only(path)


def check_format(connection: Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _not_a_campaign(path)
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise StorageError(
            f"{path} is from a newer version of heropoint (format {version}). Upgrade heropoint."
        )


@contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Claim a name that is free, and give it up again if filling the file fails."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise Error(f"{path} exists already. Choose another name.") from None
    except OSError as error:
        raise Error(f"Cannot create {path}: {error.strerror}. Choose another place.") from None
    try:
        yield
    except BaseException:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        raise


def explained(error: Exception, path: Path) -> StorageError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return _not_a_campaign(path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return _read_only(path)
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return StorageError(
                f"Cannot write {path}: the disk is full or failing. Nothing was changed. Make room."
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StorageError(
                f"{path} is held by another program. Nothing was changed. Close it and try again."
            )
    return damaged(path, error)


def damaged(path: Path, problem: object) -> StorageError:
    return StorageError(f"{path} is damaged: {problem}. Go back to a backup.")


def _not_a_campaign(path: Path) -> StorageError:
    return StorageError(
        f"{path} is not a heropoint campaign. Check the name, or start one with `heropoint new`."
    )


def _read_only(path: Path) -> StorageError:
    return StorageError(f"{path} or its folder is read-only. Make it writable, or work on a writable copy.")
