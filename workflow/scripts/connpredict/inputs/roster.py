"""Several participants tables, joined on their IDs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from connpredict.errors import InputError, some_of, suggest
from connpredict.inputs.identifiers import Identifiers, without_prefix
from connpredict.inputs.numerals import is_missing, readings
from connpredict.inputs.phenotypes import Value, token
from connpredict.inputs.tables import Table, fold, read_table
from connpredict.limits import check_limit


class Roster:
    """Every subject of any table. A column is gathered from all the tables that have it."""

    def __init__(self, paths: Sequence[str], id_column: str, no_id: set[Value]) -> None:
        self.where = some_of(paths)
        self._tables: list[tuple[Table, list[str]]] = []  # each with its rows' subjects
        spellings: dict[str, str] = {}
        for path in paths:
            table = _subject_rows(read_table(path, id_column, of_subjects=True), id_column, no_id)
            # Stacked tables hold different people, so there 1 isn't taken for 01.
            stacked = any(_layout(table) == _layout(other) for other, _ in self._tables)
            earlier = Identifiers([] if stacked else spellings.values())
            names = [earlier.find(name) or name for name in table.text(id_column)]
            for name in sorted(names):
                spellings.setdefault(without_prefix(name), name)
            self._tables.append((table, [spellings[without_prefix(name)] for name in names]))
            check_limit(len(spellings), "subjects", path, "Split the cohort.")
        self.subjects = sorted(spellings.values())
        self._refuse_conflicting_rows(id_column)

    def find(self, name: str) -> str | None:
        hits = [column for table, _ in self._tables if (column := table.find(name))]
        return name if name in hits else next(iter(hits), None)

    def require(self, name: str) -> str:
        if column := self.find(name):
            return column
        known = (column for table, _ in self._tables for column in table.columns if column)
        raise InputError(f"{self.where}: there is no column '{name}'. {suggest(name, known)}")

    def cells(self, name: str, missing: set[Value]) -> dict[str, tuple[Value, str]]:
        """For each subject that has one, the value and its text."""
        cells: dict[str, tuple[Value, str]] = {}
        for table, subjects in self._tables:
            if not table.find(name):
                continue
            columns = zip(subjects, table.values(name), table.text(name), strict=True)
            for subject, value, text in columns:
                if value is None or (missing and token(value) in missing):
                    continue
                first = cells.setdefault(subject, (value, text))[0]
                if first != value and token(first) != token(value):
                    raise InputError(
                        f"{self.where}: the tables give {subject} different values for '{name}'. "
                        "Mend one, or rename the column in one table."
                    )
        return cells

    def _refuse_conflicting_rows(self, id_column: str) -> None:
        """Rows that share an ID and differ anywhere may be two people, whatever column is used."""
        first_rows: dict[tuple[frozenset[str], str], tuple[Table, int]] = {}
        for table, subjects in self._tables:
            layout = _layout(table)
            for line, subject in zip(table.rows, subjects, strict=True):
                other, first = first_rows.setdefault((layout, subject), (table, line))
                if other is table and first == line:
                    continue
                before, now = _known(other, first), _known(table, line)
                for column in sorted(before.keys() & now.keys() - {"", fold(id_column)}):
                    if before[column] != now[column]:
                        raise InputError(
                            f"{other.path}, line {first} and {table.path}, line {line} both have "
                            f"the ID {subject}, and differ in '{table.find(column)}'. Keep one row "
                            "for each subject. If the ID means 'none', list it under "
                            "participants: missing."
                        )


def _layout(table: Table) -> frozenset[str]:
    return frozenset(map(fold, table.columns))


def _known(table: Table, line: int) -> dict[str, Value]:
    cells = zip(table.columns, table.rows[line], strict=True)
    return {fold(column): token(cell) for column, cell in cells if not is_missing(cell)}


def _subject_rows(table: Table, id_column: str, no_id: set[Value]) -> Table:
    """Without the rows that have no ID, and without a second header of units or descriptions."""
    try:
        names = dict(zip(table.rows, table.text(id_column), strict=True))
    except InputError as error:
        raise InputError(f"{error} The key participants: id names the column of IDs.") from error
    rows = {
        line: table.rows[line]
        for line, name in names.items()
        if not is_missing(name) and not (no_id and token(name) in no_id)
    }
    if not rows:
        raise InputError(
            f"{table.path}: no row has an ID in '{id_column}'. Check participants: id."
        )
    first, *others = islice(rows, 10)
    numbered = [any(map(str.isdigit, names[line])) for line in (first, *others)]
    if others and not numbered[0] and all(numbered[1:]) and not any(map(readings, rows[first])):
        del rows[first]
    return replace(table, rows=rows)
