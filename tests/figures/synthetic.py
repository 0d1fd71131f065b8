"""Made-up result tables, with the workflow's own columns."""

from itertools import product

import numpy as np

from connpredict.config.catalog import MODELS
from connpredict.evaluation.comparisons import COMPARISON_COLUMNS
from connpredict.evaluation.exclusions import EXCLUSION_COLUMNS
from connpredict.evaluation.patterns import EDGE_COLUMNS, REGION_COLUMNS
from connpredict.evaluation.predictions import SITE_COLUMNS
from connpredict.training.keys import METRICS, Key
from connpredict.tsv import write_records

KEY = Key("iq", "none", "a", "none", "all", "correlation", False, "krr", 300, 100)._asdict()
ODD_NAME = "../<img src=x onerror=alert(1)> $\\frac{a$"


def result(margin=0.1, **given):
    """A row of summary.tsv. Each metric that is given gets a spread and an interval."""
    row = KEY | {"n_splits": 20}
    for metric in METRICS:
        value = given.get(metric, np.nan)
        row |= {metric: value, f"{metric}_sd": margin / 2 + 0 * value}
        row |= {f"{metric}_low": value - margin, f"{metric}_high": value + margin}
    notes = {"not_converged": 0, "p_permutation": None, "brain_r_adjusted_for": "nothing"}
    return row | notes | {"simulated": "no"} | given


def results(sizes=((300, 100),), simulated="no", **levels):
    """Random results for all combinations of the keys' levels."""
    rng, rows = np.random.default_rng(0), []
    for *values, (n_train, n_test) in product(*levels.values(), sizes):
        key = KEY | dict(zip(levels, values, strict=True)) | {"n_train": n_train, "n_test": n_test}
        r = 0.2 + n_train / 4000 + list(MODELS).index(key["model"]) / 50 + rng.normal(0, 0.02)
        if MODELS[key["model"]].kinds == ("class",):
            scores = {"accuracy": 0.3 + r, "balanced_accuracy": 0.2 + r}
        else:
            scores = {"r2": r**2, "r": r, "mae": 9.0}
        if key["side_info"] != "none":
            side_r = rng.uniform(0.3, 0.6)
            scores |= {"side_r": side_r, "side_r2": side_r**2, "bias": side_r - 0.5}
        rows.append(result(0.05, **key, **scores, brain_r=r - 0.1, simulated=simulated))
    return rows


def comparison(row, versus, metric, verdict="=", **numbers):
    differs = next(f for f in reversed(Key._fields) if row[f] != versus[f])
    others = {c: versus[c[7:]] for c in COMPARISON_COLUMNS if c.startswith("versus_")}
    named = {field: row[field] for field in Key._fields} | {"differs_in": differs} | others
    return named | {"metric": metric, "verdict": verdict, "simulated": row["simulated"]} | numbers


def against_all_frames(rows):
    def rest(row):
        return tuple(row[field] for field in Key._fields if field != "frames")

    whole = {rest(row): row for row in rows if row["frames"] == "all"}
    return [
        comparison(row, versus, metric, "<=>"[1 + int(change > 0.02) - int(change < -0.02)])
        for row in rows
        if row["frames"] != "all" and (versus := whole.get(rest(row)))
        for metric in ("r2", "r", "brain_r", "accuracy", "balanced_accuracy")
        if np.isfinite(change := row[metric] - versus[metric])
    ]


def write_analysis(folder, rows, comparisons=(), sites=(), **about):
    """The paths of the tables, as the figures take them."""
    kinds = {row["target"]: "class" if row["accuracy"] > 0 else "number" for row in rows}
    facts = {"n_subjects": 400, "n_classes": 2, "largest_class_share": 0.7}
    facts |= {"confounds": "", "site_r2": None} | about
    paths = {name: folder / f"{name}.tsv" for name in ("summary", "comparisons", "sites")}
    write_records(paths["summary"], rows)
    write_records(paths["comparisons"], comparisons, COMPARISON_COLUMNS)
    write_records(paths["sites"], sites, SITE_COLUMNS)
    targets = [{"target": name, "kind": kind} | facts for name, kind in kinds.items()]
    write_records(folder / "targets.tsv", targets)
    return paths


def write_patterns(folder, networks, edges, position=None):
    """`edges` gives each pair of regions, counted from 1, its pattern."""
    key = KEY | {"features": "a all correlation", "simulated": "no"}
    paths = {"edges": folder / "edges.tsv.gz", "regions": folder / "regions.tsv"}
    rows = [key | {"region_a": a, "region_b": b, "pattern": v} for (a, b), v in edges.items()]
    write_records(paths["edges"], rows, EDGE_COLUMNS)
    regions = [
        key | {"region": i, "network": network} | (position(i) if position else {})
        for i, network in enumerate(networks, 1)
    ]
    write_records(paths["regions"], regions, REGION_COLUMNS)
    return paths


def write_cohort(folder, subjects=("s1", "s2", "s3"), exclusions=()):
    """The last subject's run isn't used."""
    store = {"atlas": "a", "denoise": "none", "simulated": "no"}
    paths = {name: folder / f"qc/{name}.tsv" for name in ("runs", "regions", "qcfc")}
    runs = [
        store | {"subject": name, "frames_kept": 100 + i, "used": name != subjects[-1]}
        for i, name in enumerate(subjects)
    ]
    write_records(paths["runs"], runs)
    write_records(paths["regions"], [store | {"region": 1, "used": True}])
    write_records(paths["qcfc"], [], ["atlas", "denoise"])
    write_records(folder / "exclusions.tsv", exclusions, EXCLUSION_COLUMNS)
    return paths
