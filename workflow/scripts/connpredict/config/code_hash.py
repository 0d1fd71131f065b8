"""Hash the library code that a script uses, because Snakemake sees only the script itself."""

import hashlib
import re
from functools import cache
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1]
_MENTION = re.compile(rb"\bconnpredict((?:\.\w+)+)")


@cache
def code_hash(script: Path) -> str:
    used: set[Path] = set()
    waiting = list(_mentioned(script))
    while waiting:
        if (path := waiting.pop()) not in used:
            used.add(path)
            waiting += _mentioned(path)
    # Templates and tables belong to the modules beside them.
    folders = {path.parent for path in used}
    used |= {path for folder in folders for path in folder.glob("[!._]*.*") if path.suffix != ".py"}
    digest = hashlib.sha256()
    for path in sorted(used):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _mentioned(source: Path) -> list[Path]:
    names = {name.decode().strip(".") for name in _MENTION.findall(source.read_bytes())}
    paths: list[Path] = []
    for stem in (LIBRARY / name.replace(".", "/") for name in names):
        # A whole folder is named where a table loads its modules lazily.
        paths += stem.glob("*.py") if stem.is_dir() else [stem.with_suffix(".py")]
    return [path for path in paths if path.is_file()]
