"""Faults that the user can mend."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in the config or the data. The message gives the place, the cause and the mend."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def some_of(names: Iterable[object], most: int = 8) -> str:
    """A list for a message, cut short if it is long."""
    shown = [str(name) for name in names]
    rest = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def suggest(wrong: str, known: Iterable[str]) -> str:
    """The mend for an unknown name: the nearest known one, or else the choices."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(wrong.casefold(), by_folded, n=1)
    if close:
        return f"Did you mean '{by_folded[close[0]]}'?"
    return f"Choose from: {some_of(by_folded.values(), most=20)}."
