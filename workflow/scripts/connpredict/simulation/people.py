"""Simulated participants, and how much of each trait shows in their brains."""

from dataclasses import dataclass

import numpy as np

from connpredict.numerics import noisy_copy, zscore
from connpredict.seeds import named_rng
from connpredict.simulation.layout import subject_names

# The correlation of each trait with its trace in the brain: no model can do better.
CEILINGS = {"iq": 0.68, "age": 0.92, "sex": 0.82}
SCHOOLING = 0.48  # with iq, before it is cut into three levels


@dataclass(frozen=True)
class People:
    table: dict[str, list]  # the columns of participants.tsv
    traces: dict[str, np.ndarray]  # standardised: how far each trait's edges are shifted


def simulate_people(count: int, seed: int) -> People:
    """Families of one to three, each family at one of two sites."""
    rng = named_rng(seed, "people")
    family = np.repeat(np.arange(count), rng.integers(1, 4, count))[:count]
    ability = zscore(0.6 * rng.standard_normal(count)[family] + 0.8 * rng.standard_normal(count))
    traits = {
        "iq": np.round(100 + 15 * ability).astype(int),
        "age": np.round(rng.uniform(25, 65, count)[family] + rng.uniform(-5, 5, count), 1),
        "sex": rng.permutation(count) % 2,
    }
    level = noisy_copy(ability, SCHOOLING, rng).argsort().argsort() * 3 // count
    table = {
        "participant_id": subject_names(count),
        "iq": traits["iq"].tolist(),
        "age": traits["age"].tolist(),
        "sex": [("female", "male")[code] for code in traits["sex"]],
        "education": [("low", "medium", "high")[code] for code in level],
        "family": [f"family{code + 1:03}" for code in family],
        "site": [("north", "south")[code % 2] for code in family],
    }
    return People(table, {name: noisy_copy(traits[name], r, rng) for name, r in CEILINGS.items()})
