# Figures, from the result tables alone. Which ones are drawn depends on what the tables vary.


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
