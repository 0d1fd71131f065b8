# A page for each dataset, and one table across them all.


report: "../workflow/report/workflow.rst"


rule write_report:
    input:
        tables=lambda wildcards: tables_of(wildcards.dataset),
        parts=report_parts,
    output:
        report(
            "results/{dataset}/report.html",
            caption="../workflow/report/dataset.rst",
            category="{dataset}",
            subcategory="Report",
            labels={"page": "report"},
        ),
    log:
        "results/{dataset}/logs/write_report.log",
    conda:
        "../envs/figures.yaml"
    params:
        settings=settings_of,
        config=config_of,
        code=code("write_report"),
    script:
        "../workflow/scripts/write_report.py"


rule write_overview:
    input:
        [
            f"results/{dataset}/{analysis}/summary.tsv"
            for dataset, own in plan.datasets.items()
            for analysis in own.settings["analyses"]
        ],
    output:
        report(
            "results/summary.tsv",
            caption="../workflow/report/overview.rst",
            category="All datasets",
            labels={"table": "summary"},
        ),
    log:
        "results/summary.log",
    conda:
        "../envs/figures.yaml"
    params:
        code=code("write_overview"),
    script:
        "../workflow/scripts/write_overview.py"
