"""One file with the connectomes of a whole cohort, and the list of whose they are."""

from collections import Counter

import numpy as np

from connpredict.errors import InputError
from connpredict.inputs.arrays import blaming, read_array
from connpredict.inputs.grids import delimiter_of
from connpredict.inputs.identifiers import without_prefix
from connpredict.inputs.tables import fold
from connpredict.inputs.text import decode_lines, read_bytes
from connpredict.limits import check_limit

ID_HEADERS = {"id", "subject", "subjects", "subjectid", "participant", "participantid"}


def read_ids(path: str) -> list[str]:
    lines = [line.strip(' \t",;') for line in decode_lines(read_bytes(path), path)]
    names = [line for line in lines if line and not line.startswith("#")]
    if names and fold(names[0]) in ID_HEADERS:
        del names[0]
    if not names or any(set(name) & set(",;\t") for name in names):
        raise InputError(f"{path} should hold one subject ID on each line, and nothing else.")
    check_limit(len(names), "subjects", path, "Split the cohort.")
    name, count = Counter(map(without_prefix, names)).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{path} lists {name} {count} times. Keep one connectome for each subject."
        )
    return names


def read_stack(path: str, variable: str | None, n_subjects: int) -> np.ndarray:
    """Subjects along the first axis. It may be larger than the limit on one subject's file."""
    with blaming(path):
        if path.lower().endswith(".npy"):
            stack = np.load(path, mmap_mode="r", allow_pickle=False)
        elif path.lower().endswith(".mat"):
            stack = read_array(path, variable).values
        else:
            stack = _read_rows(path, n_subjects + 1)
    if stack.ndim == 3 and stack.shape[0] == stack.shape[1]:
        first = np.nan_to_num(stack[0])
        if stack.shape[2] != len(stack) or not np.allclose(first, first.T):
            stack = np.moveaxis(stack, 2, 0)  # MATLAB's habit: subjects last
    elif stack.ndim == 2 and len(stack) != n_subjects == stack.shape[1]:
        stack = stack.T
    if stack.ndim not in (2, 3) or len(stack) != n_subjects:
        raise InputError(
            f"{path} doesn't hold one connectome for each of the {n_subjects} IDs under `ids`: "
            f"{'at least ' * (len(stack) > n_subjects)}{len(stack)} were found. Give the list that "
            "came with this file, and remove any header from the file."
        )
    return stack


def _read_rows(path: str, most: int) -> np.ndarray:
    """Line by line, because the text of HCP's larger netmats runs to a gigabyte."""
    try:
        (line,) = np.loadtxt(path, str, delimiter="\0", max_rows=1, ndmin=1, encoding="utf-8-sig")
        delimiter = delimiter_of(str(line)).strip() or None
        return np.loadtxt(
            path, np.float32, delimiter=delimiter, max_rows=most, ndmin=2, encoding="utf-8-sig"
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} can't be read ({error}). It should hold a row of plain numbers for each "
            "subject, with no header and no IDs."
        ) from error
