"""The participants of a dataset, and what is known of them."""

import math
from collections.abc import Iterable
from typing import Any

from connpredict.errors import InputError, some_of, suggest
from connpredict.inputs.identifiers import Identifiers, without_prefix
from connpredict.inputs.phenotypes import Value, one_spelling, one_type, rank, spell, token
from connpredict.inputs.roster import Roster
from connpredict.inputs.sentinels import find_sentinels
from connpredict.inputs.tables import fold
from connpredict.records import Exclusion, Settings


class Participants:
    """Columns are checked when they are asked for, so a fault in an unused one does no harm."""

    def __init__(self, settings: Settings) -> None:
        everywhere, by_column = _declared_missing(settings.get("missing", []))
        id_column = settings["id"]
        # 999 may mean "missing" in the scores and still be somebody's ID.
        no_id: set[Value] = {value for value in everywhere if isinstance(value, str)}
        no_id.update(
            *(values for name, values in by_column.items() if fold(name) == fold(id_column))
        )
        self._roster = Roster(_listed(settings["tables"]), id_column, no_id)
        self._identifiers = Identifiers(self._roster.subjects)
        self._missing_everywhere = everywhere
        self._missing = {self.find_column(name): values for name, values in by_column.items()}
        self._recode = {
            self.find_column(name): {token(old): _recoded(new) for old, new in mapping.items()}
            for name, mapping in settings.get("recode", {}).items()
        }
        self.subjects = self._roster.subjects
        self.left_out: list[Exclusion] = []
        for name, rule in sorted(settings.get("keep", {}).items()):
            self._keep(self.find_column(name), rule)
        self._kept = set(self.subjects)
        self.site = self._role(settings.get("site"), "site", "site_id")
        self.family = self._role(settings.get("family"), "family", "family_id")
        self.motion = self._role(settings.get("motion"))
        one_per = settings.get("one_per")
        self.one_per = self._role(self.family if self.family and one_per == "family" else one_per)

    def match(self, name: str) -> str | None:
        """The kept subject that an ID in a file name or a list means."""
        subject = self._identifiers.find(name)
        return subject if subject in self._kept else None

    def match_all(self, names: Iterable[str]) -> dict[str, str]:
        """`match` for all the IDs of one source, where 1 and 01 must not become one person."""
        matched = {name: subject for name in names if (subject := self.match(name))}
        first_names: dict[str, str] = {}
        for name, subject in matched.items():
            first = first_names.setdefault(subject, name)
            if without_prefix(first) != without_prefix(name):
                raise InputError(
                    f"The IDs '{first}' and '{name}' could both mean {subject} in "
                    f"{self._roster.where}. Spell each subject's ID the same way everywhere."
                )
        return matched

    def find_column(self, name: str) -> str:
        """The column's name as the table spells it."""
        return self._roster.require(name)

    def column(self, name: str) -> dict[str, Value]:
        """The values of the kept subjects that have one: all numbers or all text."""
        name = self.find_column(name)
        values = {subject: value for subject, (value, _) in self._recoded_cells(name).items()}
        if not values:
            raise InputError(
                f"{self._where(name)} has no value for any subject who is kept. Check the table."
            )
        return self._checked(name, values)

    def ordered(self, name: str) -> dict[str, float]:
        """A column as numbers, where text has an order that is beyond doubt."""
        values = self.column(name)
        ranks = rank({v for v in values.values() if isinstance(v, str)}, self._where(name))
        return {s: ranks[v] if isinstance(v, str) else v for s, v in values.items()}

    def labels(self, name: str) -> dict[str, str]:
        """A column as names of groups."""
        cells = self._recoded_cells(self.find_column(name))
        return one_spelling({subject: text for subject, (_, text) in cells.items()})

    def _where(self, name: str) -> str:
        return f"{self._roster.where}: column '{name}'"

    def _role(self, given: str | bool | None, *usual: str) -> str | None:
        if isinstance(given, str):
            return self.find_column(given)
        found = filter(None, map(self._roster.find, () if given is False else usual))
        return next(filter(self._cells, found), None)

    def _cells(self, name: str) -> dict[str, tuple[Value, str]]:
        return self._roster.cells(name, self._missing_everywhere | self._missing.get(name, set()))

    def _recoded_cells(self, name: str) -> dict[str, tuple[Value, str]]:
        cells, recode = self._cells(name), self._recode.get(name)
        if recode:
            tokens = {subject: token(value) for subject, (value, _) in cells.items()}
            if not recode.keys() & tokens.values():
                raise InputError(
                    f"{self._where(name)} has none of the values under participants: recode. "
                    f"It has {some_of(sorted({text for _, text in cells.values()}))}."
                )
            for subject, old in tokens.items():
                if (new := recode.get(old)) is not None:
                    cells[subject] = (new, spell(new))
                elif old in recode:
                    del cells[subject]
        return {subject: cells[subject] for subject in self.subjects if subject in cells}

    def _checked(self, name: str, values: dict[str, Value]) -> dict[str, Value]:
        values = one_type(values, self._where(name))
        numbers = [value for value in values.values() if isinstance(value, float)]
        vouched_for = self._recode.get(name, {}).values()
        if codes := [spell(code) for code in find_sentinels(numbers) if code not in vouched_for]:
            raise InputError(
                f"{self._where(name)} holds {some_of(codes)}, far outside its other values. If "
                f"that means 'missing', add participants: missing: {{{name}: [{some_of(codes)}]}}. "
                f"If it is real, say so with recode: {{{name}: {{{codes[0]}: {codes[0]}}}}}."
            )
        return values

    def _keep(self, name: str, rule: Any) -> None:
        """Rules see the values as the table has them, before `recode`."""
        values = {subject: value for subject, (value, _) in self._cells(name).items()}
        if isinstance(rule, dict):
            values = self._checked(name, {s: values[s] for s in self.subjects if s in values})
            passing = _within(values, rule, self._where(name))
        else:
            passing = _among(values, _listed(rule), self._where(name))
        for subject in self.subjects:
            if subject not in passing:
                fault = "is outside" if subject in values else "is missing, and is needed for"
                self.left_out.append(Exclusion(f"'{name}' {fault} the `keep` rule", subject))
        self.subjects = [subject for subject in self.subjects if subject in passing]
        if not self.subjects:
            raise InputError(f"{self._where(name)}: participants: keep leaves nobody. Widen it.")


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


def _recoded(new: Any) -> Value | None:
    return new if new is None or isinstance(new, str) else float(new)


def _declared_missing(declared: Any) -> tuple[set[Value], dict[str, set[Value]]]:
    everywhere: set[Value] = set()
    by_column: dict[str, set[Value]] = {}
    for entry in _listed(declared):
        if isinstance(entry, dict):
            for name, values in entry.items():
                by_column.setdefault(name, set()).update(map(token, _listed(values)))
        else:
            everywhere.add(token(entry))
    return everywhere, by_column


def _within(values: dict[str, Value], bounds: dict[str, float], where: str) -> set[str]:
    if any(isinstance(value, str) for value in values.values()):
        raise InputError(
            f"{where} holds text, so min and max don't apply. List the values to keep."
        )
    low, high = bounds.get("min", -math.inf), bounds.get("max", math.inf)
    return {subject for subject, value in values.items() if low <= float(value) <= high}


def _among(values: dict[str, Value], wanted: list[Any], where: str) -> set[str]:
    tokens = {subject: token(value) for subject, value in values.items()}
    present = set(tokens.values())
    for value in wanted:
        if token(value) not in present:
            mend = suggest(str(value), sorted(set(map(spell, values.values()))))
            raise InputError(f"{where} has no value '{value}' for participants: keep. {mend}")
    kept = set(map(token, wanted))
    return {subject for subject, value in tokens.items() if value in kept}
