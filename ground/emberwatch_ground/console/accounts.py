"""People, tokens and sessions. The store holds only hashes of their secrets."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass
from functools import cache
from sqlite3 import Connection, IntegrityError
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from emberwatch_flightsw import EmberwatchError

from ..station.clock import MICROSECONDS, now_us

Role = Literal["viewer", "operator", "feed"]
SESSION_S = 24 * 3600
PASSWORD_LENGTHS = range(12, 257)
_HASHER = PasswordHasher()


@dataclass(frozen=True)
class Caller:
    name: str
    role: Role
    feed: str | None
    session: str | None
    """The cookie's value, for a person."""

    @property
    def csrf(self) -> str:
        """Known only to pages of this session."""
        return _digest(f"csrf {self.session}").hex()


def add_person(db: Connection, name: str, role: Role, password: str) -> None:
    _add(db, name, role, _hashed(password), None, None)


def add_token(db: Connection, name: str, role: Role, feed: str | None = None) -> str:
    token = f"ew_{secrets.token_urlsafe(32)}"
    _add(db, name, role, None, _digest(token), feed)
    return token


def set_password(db: Connection, name: str, password: str) -> None:
    query = "UPDATE accounts SET password = ? WHERE name = ? AND token IS NULL"
    _change(db, name, query, _hashed(password))


def remove_account(db: Connection, name: str) -> None:
    _change(db, name, "DELETE FROM accounts WHERE name = ?")


def password_hash(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT password FROM accounts WHERE name = ?", [typed(name)]).fetchone()
    return row[0] if row else None


def is_password(hashed: str | None, password: str) -> bool:
    """Takes as long with no hash, so that timing does not tell which names exist."""
    try:
        return _HASHER.verify(hashed or _decoy(), unicodedata.normalize("NFKC", password)) and bool(hashed)
    except VerificationError:
        return False


def open_session(db: Connection, name: str, one_time: bool = False) -> str:
    """A one-time secret is good only for `redeem`."""
    secret, expires = secrets.token_urlsafe(32), now_us() + SESSION_S * MICROSECONDS
    db.execute("DELETE FROM sessions WHERE expires < ?", [now_us()])
    db.execute("INSERT INTO sessions VALUES (?, ?, ?, ?)", (_digest(secret), typed(name), expires, one_time))
    return secret


def redeem(db: Connection, code: str) -> str | None:
    """A session in exchange for a one-time code."""
    query = "DELETE FROM sessions WHERE secret = ? AND one_time AND expires > ? RETURNING account"
    rows = db.execute(query, (_digest(code), now_us())).fetchall()
    return open_session(db, rows[0][0]) if rows else None


def close_session(db: Connection, secret: str) -> None:
    db.execute("DELETE FROM sessions WHERE secret = ?", [_digest(secret)])


def by_session(db: Connection, secret: str) -> Caller | None:
    row = db.execute(
        "SELECT name, role FROM sessions JOIN accounts ON name = account "
        "WHERE secret = ? AND NOT one_time AND expires > ?",
        (_digest(secret), now_us()),
    ).fetchone()
    return row and Caller(row["name"], row["role"], None, secret)


def by_token(db: Connection, token: str) -> Caller | None:
    row = db.execute("SELECT name, role, feed FROM accounts WHERE token = ?", [_digest(token)]).fetchone()
    return row and Caller(row["name"], row["role"], row["feed"], None)


def typed(name: str) -> str:
    """One spelling, however a keyboard composes its accents."""
    return unicodedata.normalize("NFKC", name).strip()


def _add(
    db: Connection, name: str, role: Role, password: str | None, token: bytes | None, feed: str | None
) -> None:
    if not (re.fullmatch(r".{1,64}", typed(name)) and typed(name).isprintable()):
        raise EmberwatchError("a name is 1 to 64 printable characters")
    try:
        db.execute("INSERT INTO accounts VALUES (?, ?, ?, ?, ?)", (typed(name), role, password, token, feed))
    except IntegrityError:
        raise EmberwatchError(
            f"there is an account named {name} already; remove it, or choose another"
        ) from None


def _change(db: Connection, name: str, query: str, *values: str) -> None:
    """Signs the account out everywhere."""
    if not db.execute(query, (*values, typed(name))).rowcount:
        raise EmberwatchError(f"there is no such account as {name}; see `emberwatch account list`")
    db.execute("DELETE FROM sessions WHERE account = ?", [typed(name)])


def _hashed(password: str) -> str:
    if len(password) not in PASSWORD_LENGTHS:
        raise EmberwatchError(
            f"a password is {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters long"
        )
    return _HASHER.hash(unicodedata.normalize("NFKC", password))


@cache
def _decoy() -> str:
    return _HASHER.hash(secrets.token_hex())


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
