# From the training jobs' results to tables.


rule summarise:
    input:
        design=DESIGN,
        blocks=trained_blocks,
    output:
        summary="results/{dataset}/{analysis}/summary.tsv",
        scores="results/{dataset}/{analysis}/scores.tsv",
        comparisons="results/{dataset}/{analysis}/comparisons.tsv",
        sites="results/{dataset}/{analysis}/site_scores.tsv",
        targets="results/{dataset}/{analysis}/targets.tsv",
    log:
        "results/{dataset}/logs/{analysis}/summarise.log",
    conda:
        "../envs/evaluate.yaml"
    params:
        analysis=analysis_of,
        code=code("summarise"),
    script:
        "../workflow/scripts/summarise.py"


rule list_predictions:
    input:
        design=DESIGN,
        blocks=trained_blocks,
    output:
        "results/{dataset}/{analysis}/predictions.tsv.gz",
    log:
        "results/{dataset}/logs/{analysis}/list_predictions.log",
    conda:
        "../envs/evaluate.yaml"
    params:
        analysis=analysis_of,
        code=code("list_predictions"),
    script:
        "../workflow/scripts/list_predictions.py"


rule patterns:
    input:
        design=DESIGN,
        blocks=trained_blocks,
        stores=lambda wildcards: store_files(analysis_stores(wildcards)),
    output:
        edges="results/{dataset}/{analysis}/patterns/edges.tsv.gz",
        regions="results/{dataset}/{analysis}/patterns/regions.tsv",
        networks="results/{dataset}/{analysis}/patterns/networks.tsv",
    log:
        "results/{dataset}/logs/{analysis}/patterns.log",
    conda:
        "../envs/evaluate.yaml"
    params:
        stores=analysis_stores,
        analysis=analysis_of,
        code=code("patterns"),
    script:
        "../workflow/scripts/patterns.py"


rule exclusions:
    input:
        stores=lambda wildcards: store_files(dataset_stores(wildcards)),
        tables=participant_tables,
        left_out=exclusion_files,
    output:
        "results/{dataset}/exclusions.tsv",
    log:
        "results/{dataset}/logs/exclusions.log",
    conda:
        "../envs/design.yaml"
    params:
        stores=dataset_stores,
        participants=participants_of,
        contents=participant_contents,
        simulated=is_simulated,
        code=code("exclusions"),
    script:
        "../workflow/scripts/exclusions.py"
