"""Random numbers keyed by names, so that no draw depends on the order of the work."""

import hashlib
import json

import numpy as np


def named_seed(*names: object) -> int:
    digest = hashlib.sha256(json.dumps([str(name) for name in names]).encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1


def named_rng(*names: object) -> np.random.Generator:
    return np.random.default_rng(named_seed(*names))
