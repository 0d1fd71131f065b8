"""Where downloaded files land. Apart from the downloads, so that planning needn't import them."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from connpredict.files import PathLike


def is_url(pattern: str) -> bool:
    return pattern.startswith(("http://", "https://"))


def downloaded_path(url_pattern: str, subject: str, folder: PathLike) -> str:
    """folder/{subject}{suffixes}. With "{subject}" as the subject, a pattern for `find_files`."""
    suffixes = re.search(r"(\.[A-Za-z0-9]+)*$", urlsplit(url_pattern).path)
    return str(Path(folder) / f"{subject}{suffixes[0] if suffixes else ''}")
