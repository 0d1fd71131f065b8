"""Draw an analysis's splits, and train on them in blocks."""


def splits_table(wildcards):
    table = analysis_of(wildcards)["splits"].get("table")
    return [table] if table else []


def blocks_of(wildcards):
    return plan.datasets[wildcards.dataset].blocks[wildcards.analysis]


def training_threads(wildcards):
    """Small cohorts run best as many one-thread jobs, and large ones can't afford the memory."""
    return min(16, max(1, plan.datasets[wildcards.dataset].n_subjects // 1000))


rule design:
    input:
        stores=lambda wildcards: store_files(analysis_stores(wildcards)),
        tables=participant_tables,
        splits=splits_table,
    output:
        design=DESIGN,
        splits="results/{dataset}/{analysis}/splits.tsv.gz",
        left_out=LEFT_OUT.replace("{scope}", "analysis/{analysis}"),
    log:
        "results/{dataset}/logs/{analysis}/design.log",
    priority: 1  # so that an impossible analysis stops the run before the others train
    conda:
        "../envs/design.yaml"
    params:
        stores=analysis_stores,
        analysis=analysis_of,
        participants=participants_of,
        contents=lambda w: plan.datasets[w.dataset].contents(participant_tables(w) + splits_table(w)),
        seed=plan.seed,
        simulated=is_simulated,
        code=code("design"),
    script:
        "../workflow/scripts/design.py"


rule train:
    input:
        design=DESIGN,
        stores=lambda wildcards: store_files(analysis_stores(wildcards)),
    output:
        BLOCK,
    log:
        "results/{dataset}/logs/{analysis}/train{block}.log",
    conda:
        "../envs/train.yaml"
    threads: training_threads
    params:
        stores=analysis_stores,
        analysis=analysis_of,
        block=lambda wildcards: blocks_of(wildcards)[int(wildcards.block)],
        seed=plan.seed,
        code=code("train"),
    script:
        "../workflow/scripts/train.py"
