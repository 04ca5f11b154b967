"""Commits the writes that are waiting as one, so that they share a sync to the disk."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class Write(Generic[T]):
    change: Callable[[Connection], T]
    needs_sync: bool
    result: T | None = None
    error: BaseException | None = None


def commit_together(db: Connection, writes: Sequence[Write[T]]) -> None:
    """Make each change in turn and commit, leaving each write with its result or its error.

    No other connection sees any of it until it is on the disk.
    """
    needs_sync = any(write.needs_sync for write in writes)
    has_begun = False
    try:
        db.execute(f"PRAGMA synchronous = {'FULL' if needs_sync else 'NORMAL'}")
        with db:
            db.execute("BEGIN IMMEDIATE")
            has_begun = True
            for write in writes:
                _attempt(db, write)
    except sqlite3.Error as error:
        for write in writes:
            if has_begun and len(writes) > 1:
                commit_together(db, [write])  # only one of them may be to blame
            else:
                write.error = error


def _attempt(db: Connection, write: Write[T]) -> None:
    """Make one change. If it raises, undo it and leave the others as they are."""
    db.execute("SAVEPOINT change")
    try:
        write.result, write.error = write.change(db), None
    except Exception as error:
        if not db.in_transaction:  # SQLite has undone them all, as it may on a full disk
            raise
        write.error = error
        db.execute("ROLLBACK TO change")
    db.execute("RELEASE change")
