"""How often the permutation test rejects where the scan adds nothing."""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from common import ROOT, show
from connpredict.cohort.sources import open_sources
from connpredict.cohort.stacking import stack_cohort
from connpredict.config.blocks import plan_blocks
from connpredict.config.datasets import resolve_dataset
from connpredict.config.schema import checked, load_schema
from connpredict.config.stores import store_settings
from connpredict.design.build import build_design
from connpredict.evaluation.collect import collect
from connpredict.evaluation.inference import permutation_p
from connpredict.inputs.participants import Participants
from connpredict.records import RunData
from connpredict.training.block import train_block

SUBJECTS, REGIONS = 150, 20
ENCODED = "nothing", "side information", "site", "family", "the target"
DATASET = {
    "participants": {"tables": ["participants.tsv"]},
    "connectomes": {"files": {"atlas": "{subject}.npy"}},
    "analyses": {
        "a": {
            "targets": ["target"],
            "side_info": {"column": "side"},
            "models": ["krr", "sml_stack"],
            "splits": {"folds": 5},
            "permutations": 99,
        }
    },
}


def cohort(encoded, seed):
    """The target goes with side information, site and family. The edges encode one thing."""
    rng, n_edges = np.random.default_rng(seed), REGIONS * (REGIONS - 1) // 2
    family = np.repeat(np.arange(SUBJECTS), rng.integers(1, 4, SUBJECTS))[:SUBJECTS]
    site, side = family % 3, rng.standard_normal(SUBJECTS)
    target = 0.8 * side + 0.7 * site + rng.standard_normal(SUBJECTS)[family]
    target += 0.6 * rng.standard_normal(SUBJECTS)
    patterns = rng.standard_normal((SUBJECTS, n_edges))
    signals = 0, 0.3 * np.outer(side, patterns[0]), patterns[site], 1.5 * patterns[family]
    signal = [*signals, 0.1 * np.outer(target, patterns[0])][ENCODED.index(encoded)]
    table = pd.DataFrame({"target": target, "side": side, "site": site, "family": family})
    return table, signal + rng.standard_normal((SUBJECTS, n_edges))


def p_values(folder, given, encoded, seed):
    """The library calls that the rules make, without the cost of starting jobs."""
    folder = folder / f"{encoded}{seed}"
    folder.mkdir()
    table, edges = cohort(encoded, seed)
    table.to_csv(folder / "participants.tsv", sep="\t", index_label="participant_id")
    dataset = resolve_dataset("d", given | {"root": str(folder)})
    labels = tuple(map(str, range(REGIONS)))
    runs = [RunData(str(i), "", "", labels, row[None]) for i, row in enumerate(edges)]
    index, store = folder / "cohort.npz", store_settings(dataset, "atlas", "none")
    stack_cohort(runs, {"runs": runs, "exclusions": []}, None, store, index)
    analysis = dataset["analyses"]["a"]
    sources = open_sources({"cohorts": {"atlas": {"none": index}}, "structures": {}}, analysis)
    participants = Participants(dataset["participants"])
    design, _ = build_design(analysis, participants, sources.subjects, {}, seed)
    (block,) = plan_blocks(analysis, SUBJECTS, None)
    train_block(design, sources, analysis, block, seed, 1).save(folder / "block.npz")
    results = collect([folder / "block.npz"], design, analysis)
    return {key.model: permutation_p(series.null) for key, series in results.items()}


def main(folder, cohorts=250):
    config = checked({"datasets": {"d": DATASET}}, load_schema(ROOT / "config/schema"))
    rows = []
    for encoded in ENCODED:
        seeds = range(cohorts // 10 if encoded == "the target" else cohorts)
        work = (delayed(p_values)(folder, config["datasets"]["d"], encoded, s) for s in seeds)
        rejected = (pd.DataFrame(Parallel(2)(work)) <= 0.05).mean()
        rows.append({"the edges encode": encoded, "cohorts": len(seeds), **rejected})
    show("Share of cohorts with p ≤ 0.05", rows)
