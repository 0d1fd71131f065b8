"""Downloads that are retried, and that leave a whole file or none."""

import hashlib
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote, urlsplit

import requests

from connpredict.errors import InputError
from connpredict.files import PathLike, atomic
from connpredict.jobs import progress
from connpredict.records import Exclusion, RunFiles

PAUSES = (1.0, 2.0, 4.0, 8.0, 16.0)  # seconds before each further attempt
TIMEOUTS = (15, 60)  # seconds to connect, and of silence
CONNECTIONS = 4
ABSENT = (403, 404, 410)  # S3 answers 403 for a missing file where listing isn't allowed
BUSY = (408, 429)


class NotOnServer(InputError):
    """The server answers, and has no such file."""


def fetch(url: str, path: PathLike, sha256: str | None = None) -> None:
    """Download `url`, unless `path` is there already and has the checksum, if one is given."""
    if Path(path).is_file() and _has_checksum(Path(path), sha256):
        return
    for pause in (0.0, *PAUSES):
        time.sleep(pause)
        try:
            return _attempt(url, path, sha256)
        except requests.RequestException as error:
            last = error
    cause = str(last) if isinstance(last, requests.HTTPError) else type(last).__name__
    raise InputError(
        f"{url} couldn't be downloaded in {len(PAUSES) + 1} attempts ({cause}). Check that this "
        f"machine reaches {urlsplit(url).netloc} and run again, or put the file at {path}."
    ) from last


def fetch_cohort(url_pattern: str, subjects: Sequence[str], folder: PathLike) -> list[Exclusion]:
    """Download each subject's file that isn't in `folder` yet. Those the server lacks are told."""

    def fetch_subject(subject: str) -> Exclusion | None:
        url = url_pattern.replace("{subject}", quote(subject, safe=""))
        if subject.startswith(".") or not subject.isprintable() or set(subject) & set("/\\"):
            return Exclusion("the ID can't be part of a file name", subject)
        try:
            fetch(url, downloaded_path(url_pattern, subject, folder))
        except NotOnServer:
            return Exclusion(f"the server has no file {url}", subject)
        return None

    subjects = sorted(set(subjects))
    with ThreadPoolExecutor(CONNECTIONS) as pool:  # after an error, `map` cancels what still waits
        outcomes = progress(pool.map(fetch_subject, subjects), len(subjects), "Downloads")
        exclusions = [outcome for outcome in outcomes if outcome]
    if subjects and len(exclusions) == len(subjects):
        raise InputError(
            f"Nothing could be downloaded from {url_pattern}. For {subjects[0]}, "
            f"{exclusions[0].reason}. Check the address, and the column under participants: id."
        )
    return exclusions


def download_runs(
    url_pattern: str, subjects: Sequence[str], folder: PathLike
) -> tuple[list[RunFiles], list[Exclusion]]:
    """Under a folder for each address, so that a changed address never reuses the old files."""
    own = Path(folder, hashlib.sha256(url_pattern.encode()).hexdigest()[:8])
    exclusions = fetch_cohort(url_pattern, subjects, own)
    absent = {exclusion.subject for exclusion in exclusions}
    paths = {s: downloaded_path(url_pattern, s, own) for s in subjects if s not in absent}
    runs = [RunFiles(subject=s, session="", run="", files={"data": p}) for s, p in paths.items()]
    return runs, exclusions


def downloaded_path(url_pattern: str, subject: str, folder: PathLike) -> str:
    """Named by the subject, with the suffixes that tell the format."""
    suffixes = re.search(r"(\.[A-Za-z0-9]+)*$", urlsplit(url_pattern).path)
    return str(Path(folder) / f"{subject}{suffixes[0] if suffixes else ''}")


def _attempt(url: str, path: PathLike, sha256: str | None) -> None:
    # Unencoded, so that a .gz file arrives as it is stored. urllib3 checks the stated length.
    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUTS) as response:
        status = response.status_code
        if 400 <= status < 500 and status not in BUSY:
            fault = NotOnServer if status in ABSENT else InputError
            raise fault(f"{url}: the server answers {status} {response.reason}. Check the address.")
        response.raise_for_status()
        with atomic(path) as draft:
            with draft.open("wb") as stream:
                stream.writelines(response.iter_content(1 << 20))
            if not _has_checksum(draft, sha256):
                raise requests.HTTPError("what arrives has the wrong checksum")
            with draft.open("rb") as stream:
                start = stream.read(100).lstrip().lower()
            # A proxy's sign-in page would otherwise be kept as the file, and never fetched again.
            if not start or start.startswith((b"<!doctype html", b"<html")):
                raise requests.HTTPError("what arrives is empty, or a web page")


def _has_checksum(path: Path, sha256: str | None) -> bool:
    if sha256 is None:
        return True
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == sha256.lower()
