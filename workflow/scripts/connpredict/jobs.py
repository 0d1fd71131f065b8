"""What every workflow job shares: its log, short error messages and progress."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from connpredict.errors import InputError

Item = TypeVar("Item")
PROGRESS_SECONDS = 20

log = logging.getLogger("connpredict")


@contextmanager
def logged(path: str, place: str = "") -> Iterator[None]:
    """Log to `path` and the terminal. A fault that users can mend ends without a traceback."""
    prefix = f"connpredict: {place}: " if place else "connpredict: "
    handlers: list[logging.Handler] = [
        logging.FileHandler(path, "w", encoding="utf-8"),
        logging.StreamHandler(),
    ]
    for handler in handlers:
        handler.setFormatter(logging.Formatter(prefix.replace("%", "%%") + "%(message)s"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        yield
    except InputError as error:
        log.error("%s", error)
        sys.exit(1)
    except Exception:
        log.exception("the job failed.")
        sys.exit(1)


def progress(items: Iterable[Item], total: int, what: str) -> Iterator[Item]:
    """Pass the items through, and say now and then how far a long job has come."""
    start = last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last > PROGRESS_SECONDS and done < total:
            last = now
            left = (now - start) / done * (total - done)
            log.info("%s: %d of %d, about %.0f s left", what, done, total, left)
