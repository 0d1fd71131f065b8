"""Find runs by a path pattern with {subject}, {session} and {run}."""

import os
import re
from functools import cache

from connpredict.errors import InputError, some_of
from connpredict.inputs.listing import Listing
from connpredict.records import RunFiles

PLACEHOLDER = re.compile(r"\{(subject|session|run)\}")
# A session or run never swallows a BIDS entity, or "run-1_desc-other" would pass for a run.
LABEL = r"(?:(?!_[a-z]+-).)+?"
MATCHES = {"subject": ".+", "session": LABEL, "run": LABEL}

Found = list[tuple[str, dict[str, str]]]  # paths so far, each with its placeholders' values


def is_url(pattern: str) -> bool:
    return pattern.startswith(("http://", "https://"))


def find_files(pattern: str, listing: Listing) -> list[RunFiles]:
    """The files that match, sorted by subject, session and run."""
    if "{subject}" not in pattern:
        raise InputError(f"{pattern} has no {{subject}}. Put it where the path holds the ID.")
    parts = pattern.split("/")
    found: Found = [("", {})]
    for depth, part in enumerate(parts, 1):
        if depth < len(parts) and not PLACEHOLDER.search(part):
            found = [(f"{path}{part}/", values) for path, values in found]  # no need to look
        else:
            found = _descend(found, part, listing)
    if not found:
        raise InputError(f"No file matches {pattern}. {_explain(parts, listing)}")
    runs = [
        RunFiles(
            subject=values["subject"],
            session=values.get("session", ""),
            run=values.get("run", ""),
            files={"data": path[:-1]},
        )
        for path, values in found
    ]
    return sorted(runs, key=lambda run: (run["subject"], run["session"], run["run"]))


def _descend(found: Found, part: str, listing: Listing) -> Found:
    wanted = set(PLACEHOLDER.findall(part))
    deeper: Found = []
    for folder, values in found:
        names = listing.names(folder.rstrip("/") or folder)
        if wanted <= values.keys():
            name = _fill(part, values)
            deeper += [(f"{folder}{name}/", values)] * (name in names)
            continue
        # Known values go in front of the name, so that one expression serves every folder.
        expression = _expression(part, tuple(values))
        known = "".join(f"{value}/" for value in values.values())
        for name in names:
            if match := expression.fullmatch(known + name):
                deeper.append((f"{folder}{name}/", match.groupdict()))
    return deeper


def _fill(part: str, values: dict[str, str]) -> str:
    return PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), part)


@cache
def _expression(part: str, known: tuple[str, ...]) -> re.Pattern[str]:
    seen = set(known)
    pieces = [f"(?P<{key}>[^/]+)/" for key in known]
    for position, piece in enumerate(PLACEHOLDER.split(part)):
        if position % 2 == 0:
            pieces.append(re.escape(piece))
        else:
            pieces.append(f"(?P={piece})" if piece in seen else f"(?P<{piece}>{MATCHES[piece]})")
            seen.add(piece)
    return re.compile("".join(pieces))


def _explain(parts: list[str], listing: Listing) -> str:
    """Walk again, looking into every folder, and say where the pattern stops matching."""
    found: Found = [("", {})]
    for part in parts:
        if part[:1] in ("", "."):  # the root, and names that no listing shows
            deeper = [(f"{path}{part}/", values) for path, values in found]
        else:
            deeper = _descend(found, part, listing)
        if not deeper:
            break
        found = deeper
    folder, values = next((each for each in found if listing.names(each[0])), found[0])
    names = listing.names(folder)
    there = f"which holds {some_of(names, 5)}" if names else "which is empty or can't be listed"
    return (
        f"Nothing is named '{_fill(part, values)}' in {folder or os.curdir}, {there}. Mend that "
        "part of the pattern. All but {subject}, {session} and {run} is taken literally."
    )
