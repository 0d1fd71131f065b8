# What is measured with no target: quality, fingerprints, and structure-function coupling.


rule quality:
    input:
        stores=lambda wildcards: store_files(dataset_stores(wildcards)),
        tables=participant_tables,
    output:
        runs="results/{dataset}/qc/runs.tsv",
        regions="results/{dataset}/qc/regions.tsv",
        qcfc="results/{dataset}/qc/qcfc.tsv",
        histogram="results/{dataset}/qc/qcfc_histogram.tsv",
    log:
        "results/{dataset}/logs/quality.log",
    conda:
        "../envs/features.yaml"
    resources:
        **scaled(dataset_cost),
    params:
        stores=dataset_stores,
        participants=participants_of,
        contents=participant_contents,
        simulated=is_simulated,
        code=code("quality"),
    script:
        "../workflow/scripts/quality.py"


rule measure:
    input:
        lambda wildcards: store_files(measure_stores(wildcards)),
    output:
        table="results/{dataset}/{measure}.tsv",
        left_out=LEFT_OUT.replace("{scope}", "measure/{measure}"),
    log:
        "results/{dataset}/logs/{measure}.log",
    wildcard_constraints:
        measure="|".join(MEASURES),
    conda:
        "../envs/features.yaml"
    threads: 2
    resources:
        **scaled(measure_cost),
    params:
        stores=measure_stores,
        settings=lambda wildcards: settings_of(wildcards)[wildcards.measure],
        seed=plan.seed,
        simulated=is_simulated,
        code=code("measure"),
    script:
        "../workflow/scripts/measure.py"
