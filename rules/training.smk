# Draw an analysis's splits, and train on them in blocks.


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
        contents=lambda w: plan.datasets[w.dataset].contents(
            participant_tables(w) + splits_table(w)
        ),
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
    resources:
        **scaled(training_cost),
    params:
        stores=analysis_stores,
        analysis=analysis_of,
        block=lambda wildcards: blocks_of(wildcards)[int(wildcards.block)],
        seed=plan.seed,
        code=code("train"),
    script:
        "../workflow/scripts/train.py"
