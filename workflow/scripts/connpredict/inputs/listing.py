"""Folder contents, remembered between runs so that planning doesn't walk the data again."""

import os
import time
from pathlib import Path

from connpredict.files import PathLike, read_json, write_json

# Some file systems keep coarse times, so a folder changed just now may change again unseen.
SETTLED_NANOSECONDS = 3 * 10**9


class Listing:
    """Lists a folder again only if its modification time has changed."""

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = cache
        self._known = read_json(cache) if cache and cache.exists() else {}
        self._changed = False

    def names(self, folder: PathLike) -> list[str]:
        """The sorted names in a folder, without hidden ones; none if it is no folder."""
        key = os.fspath(folder) or "."
        try:
            modified = os.stat(key).st_mtime_ns  # noqa: PTH116 (Path objects cost more than stat)
            if key in self._known and self._known[key][0] == modified:
                return self._known[key][1]
            names = sorted(name for name in os.listdir(key) if name[0] != ".")  # noqa: PTH208
        except OSError:
            return []
        if time.time_ns() - modified > SETTLED_NANOSECONDS:
            self._known[key] = [modified, names]
            self._changed = True
        return names

    def save(self) -> None:
        if self._cache and self._changed:
            write_json(self._cache, self._known)
