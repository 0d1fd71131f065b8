"""Arrays with a JSON description, as .npz files that hold no pickle."""

import json
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike, atomic


def write_archive(path: PathLike, about: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    with atomic(path) as draft, draft.open("wb") as stream:
        np.savez(stream, allow_pickle=False, about=np.array(json.dumps(about).encode()), **arrays)


def read_archive(path: PathLike) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = dict(archive)
        return json.loads(arrays.pop("about").item()), arrays
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path} is damaged, or connpredict didn't write it ({error}). Copy or make it again."
        ) from error


def read_versioned(
    path: PathLike, name: str, version: int
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Read an archive that users keep, whose description gives its `format` and `version`."""
    about, arrays = read_archive(path)
    if about.get("format") != name:
        raise InputError(f"{path} isn't a '{name}' file. Check the path.")
    if about["version"] > version:
        raise InputError(
            f"{path} has format version {about['version']}, and this release reads up to "
            f"{version}. Upgrade connpredict."
        )
    return about, arrays
