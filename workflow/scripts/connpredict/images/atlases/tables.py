"""Tables of regions: their labels, names, networks and coordinates."""

import re
from collections import Counter
from typing import NamedTuple

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.inputs.tables import Table, read_table
from connpredict.inputs.text import decode_lines, find_delimiter, read_bytes, split_cells
from connpredict.records import Region

LABEL_COLUMNS = ("index", "id", "number", "roi", "roi_label", "label")
NAME_COLUMNS = ("name", "roi_name", "region", "label")
NETWORK_COLUMNS = ("network", "network_label", "community_yeo", "community")
WHOLE = re.compile(r"-?\d+(\.0*)?")


class RegionTable(NamedTuple):
    regions: list[Region]
    radii: list[float] | None


def read_region_table(path: PathLike, labels: list[str] | None = None) -> RegionTable:
    """Without a column of labels, rows stand for the given `labels`, or else count from 1."""
    table = _lookup_table(path) or read_table(path)
    count = len(table.rows)
    keyed = next((name for name in LABEL_COLUMNS if _holds_labels(table, name)), None)
    if keyed:
        labels = [cell.partition(".")[0] for cell in table.text(keyed)]
        labels = [str(int(label)) for label in labels]
    elif labels is None:
        labels = [str(number) for number in range(1, count + 1)]
    elif len(labels) != count:
        raise InputError(
            f"{path} has {count} rows for {len(labels)} regions. Add a column `index` that holds "
            "each row's label."
        )
    label, times = Counter(labels).most_common(1)[0]
    if times > 1:
        raise InputError(f"{path} lists label {label} {times} times. Keep one row for each region.")
    names = _first(table, [name for name in NAME_COLUMNS if name != keyed])
    networks = _first(table, NETWORK_COLUMNS)
    axes = next((xyz for xyz in ("xyz", "RAS") if all(map(table.find, xyz))), None)
    positions = zip(*map(table.numbers, axes), strict=True) if axes else count * [None]
    regions = [
        region(label, name, network, list(position) if position else None)
        for label, name, network, position in zip(labels, names, networks, positions, strict=True)
    ]
    return RegionTable(regions, table.numbers("radius") if table.find("radius") else None)


def region(label: str, name: str, network: str, position: list[float] | None) -> Region:
    """Schaefer's names hold their network."""
    schaefer = re.match(r"\d+Networks_[LR]H_([A-Za-z]+)", name, re.IGNORECASE)
    network = network or (schaefer[1] if schaefer else "")
    return Region(label=label, name=name or label, network=network, position=position)


def _lookup_table(path: PathLike) -> Table | None:
    """A table without a header, whose rows start with a label and a name, as FreeSurfer's do."""
    content = read_bytes(path)
    if content.startswith(b"PK"):
        return None
    lines = ["" if line.startswith("#") else line for line in decode_lines(content, path)]
    rows = split_cells(lines, find_delimiter([line for line in lines if line.strip()][:50]), path)
    first = next(iter(rows.values()), [""])[0].strip()
    if not re.fullmatch(r"[-+]?[\d.,]+", first):
        return None
    if not all(len(row) > 1 and re.search("[A-Za-z]", row[1]) for row in rows.values()):
        raise InputError(
            f"{path} has no header. Add a row that names the columns, such as x, y, z."
        )
    return Table(str(path), ["index", "name"], {line: row[:2] for line, row in rows.items()})


def _holds_labels(table: Table, name: str) -> bool:
    return bool(table.find(name)) and all(map(WHOLE.fullmatch, table.text(name)))


def _first(table: Table, names: list[str] | tuple[str, ...]) -> list[str]:
    found = next(filter(table.find, names), None)
    cells = table.text(found) if found else len(table.rows) * [""]
    return ["" if cell == "n/a" else cell for cell in cells]
