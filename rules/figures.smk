# Figures, from the result tables alone. Which ones are drawn depends on what the tables vary.

from connpredict.figures.captions import CAPTIONS

FIGURE_CAPTIONS = {kind: f"{title}. {text}" for kind, (title, text) in CAPTIONS.items()}


def figure_folder(path, subcategory):
    return report(
        directory(path),
        patterns=["{name}.png"],
        caption="../workflow/report/figure.rst",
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
    asked = [m for m in ("fingerprints", "structure_function") if m in settings_of(wildcards)]
    return {name: f"results/{wildcards.dataset}/{name}.tsv" for name in asked}


rule draw_analysis:
    input:
        unpack(pattern_tables),
        summary=rules.summarise.output.summary,
        comparisons=rules.summarise.output.comparisons,
        sites=rules.summarise.output.sites,
    output:
        figure_folder("results/{dataset}/{analysis}/figures", "Analysis {analysis}"),
    log:
        "results/{dataset}/logs/{analysis}/draw_analysis.log",
    conda:
        "../envs/figures.yaml"
    params:
        style=plan.config["figures"],
        captions=FIGURE_CAPTIONS,
        code=code("draw_analysis"),
    script:
        "../workflow/scripts/draw_analysis.py"


rule draw_dataset:
    input:
        unpack(measure_tables),
        runs=rules.quality.output.runs,
        qcfc=rules.quality.output.histogram,
    output:
        figure_folder("results/{dataset}/figures", "Cohort"),
    log:
        "results/{dataset}/logs/draw_dataset.log",
    conda:
        "../envs/figures.yaml"
    params:
        style=plan.config["figures"],
        captions=FIGURE_CAPTIONS,
        code=code("draw_dataset"),
    script:
        "../workflow/scripts/draw_dataset.py"
