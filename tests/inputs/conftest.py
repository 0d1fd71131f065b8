import numpy as np
import pytest

from connpredict.records import RunFiles


@pytest.fixture
def write(tmp_path):
    """Save text, bytes or an array under a name, and give the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray) and name.endswith(".npy"):
            np.save(path, content)
        elif isinstance(content, np.ndarray):
            np.savetxt(path, content, "%.17g", "," if ".csv" in name else " ")
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture
def runs_of(write):
    """Save each content as the one run of subjects s0, s1..."""

    def runs_of(suffix, *contents):
        paths = {f"s{n}": write(f"s{n}{suffix}", content) for n, content in enumerate(contents)}
        return [
            RunFiles(subject=s, session="", run="", files={"data": p}) for s, p in paths.items()
        ]

    return runs_of
