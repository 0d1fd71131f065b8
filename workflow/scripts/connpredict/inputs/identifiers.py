"""Which subject an ID means, however a file name or a spreadsheet has spelt it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from connpredict.errors import InputError, some_of


def without_prefix(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().removeprefix("sub-")


def loosely(name: str) -> str:
    """Without letter case, and without the zeros that spreadsheets drop from or add to numbers."""
    bare = without_prefix(name.casefold())
    number = re.fullmatch(r"0*(\d+)(?:\.0+)?", bare)
    return number[1] if number else bare


class Identifiers:
    def __init__(self, subjects: Iterable[str]) -> None:
        self._exact = {without_prefix(subject): subject for subject in subjects}
        self._loose: dict[str, list[str]] = defaultdict(list)
        for subject in self._exact.values():
            self._loose[loosely(subject)].append(subject)

    def find(self, name: str) -> str | None:
        if exact := self._exact.get(without_prefix(name)):
            return exact
        near = self._loose.get(loosely(name), [])
        if len(near) > 1:
            raise InputError(
                f"The ID '{name}' could mean any of {some_of(sorted(near))} in the participants "
                "table. Spell each subject's ID the same way everywhere."
            )
        return near[0] if near else None
