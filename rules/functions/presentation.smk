# What the figures and the report read.

from connpredict.figures.captions import CAPTIONS

FIGURE_CAPTIONS = {kind: f"{title}. {text}" for kind, (title, text) in CAPTIONS.items()}


def figure_folder(path, subcategory):
    return report(
        directory(path),
        patterns=["{name}.png"],
        caption=str(ROOT / "workflow/report/figure.rst"),
        category="{dataset}",
        subcategory=subcategory,
        labels={"figure": "{name}"},
    )


def pattern_tables(wildcards):
    outputs = rules.patterns.output
    tables = {"edges": outputs.edges, "regions": outputs.regions}
    asked = analysis_of(wildcards)["patterns"]
    return {name: path.format(**wildcards) for name, path in tables.items() if asked}


def measure_tables(wildcards):
    asked = [m for m in MEASURES if m in settings_of(wildcards)]
    return {name: f"results/{wildcards.dataset}/{name}.tsv" for name in asked}


def report_parts(wildcards):
    settings = settings_of(wildcards)
    parts = ["figures"]
    parts += [
        f"{name}/{own}" for name in settings["analyses"] for own in ("figures", "targets.tsv")
    ]
    if settings["source"] == "bold":
        parts += [f"qc/overlay_{atlas}.png" for atlas in settings["atlases"]]
    return [f"results/{wildcards.dataset}/{part}" for part in parts]


def config_of(wildcards):
    """Without the other datasets, so that a change to them doesn't rewrite this report."""
    own = {wildcards.dataset: plan.config["datasets"][wildcards.dataset]}
    return plan.config | {"datasets": own}
