"""One table of all that a dataset leaves out."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from connpredict.cohort.store import Cohort
from connpredict.files import read_json
from connpredict.inputs.participants import Participants
from connpredict.records import Exclusion

EXCLUSION_COLUMNS = ("level", "subject", "session", "run", "region", "scope", "reason", "simulated")


def exclusion_rows(
    participants: Participants, cohorts: Mapping[tuple[str, str], Cohort], others: Iterable[str]
) -> Iterator[list[str]]:
    """`others` are files of exclusions, each named for its scope, such as analysis/iq.json."""
    by_scope = {"participants": participants.left_out}
    for (atlas, denoise), cohort in cohorts.items():
        by_scope[f"atlas {atlas}, denoise {denoise}"] = cohort.exclusions
    for path in map(Path, others):
        by_scope[f"{path.parent.name} {path.stem}"] = [Exclusion(*row) for row in read_json(path)]
    for scope, exclusions in by_scope.items():
        for reason, subject, session, run, region in sorted(set(exclusions), key=_place):
            level = "region" if region else "run" if session or run else "subject"
            yield [level, subject, session, run, region, scope, reason]


def _place(exclusion: Exclusion) -> tuple:
    return *exclusion[1:4], len(exclusion.region), exclusion.region, exclusion.reason
