# Data that aren't on disk yet: the simulated cohort, and downloads.

from connpredict.config.datasets import download_folder, simulated_folder

DOWNLOADS = download_folder("{dataset}")
DOWNLOADED_RUNS = "results/{dataset}/work/downloads/{atlas}.json"


rule simulate_cohort:
    output:
        directory(simulated_folder("{dataset}")),
    log:
        "results/{dataset}/logs/simulate_cohort.log",
    conda:
        "../envs/simulate.yaml"
    params:
        settings=lambda wildcards: settings_of(wildcards)["simulate"],
        seed=plan.seed,
        code=code("simulate_cohort"),
    script:
        "../workflow/scripts/simulate_cohort.py"


rule download_table:
    output:
        f"{DOWNLOADS}/tables/{{name}}",
    log:
        "results/{dataset}/logs/download_table/{name}.log",
    localrule: True
    conda:
        "../envs/download.yaml"
    params:
        url=lambda wildcards: settings_of(wildcards)["downloads"][wildcards.name],
    script:
        "../workflow/scripts/download_table.py"


rule download_timeseries:
    """The files aren't declared, since Snakemake would delete them all before a second attempt."""
    input:
        participant_tables,
    output:
        DOWNLOADED_RUNS,
    log:
        "results/{dataset}/logs/download_timeseries/{atlas}.log",
    localrule: True
    conda:
        "../envs/download.yaml"
    params:
        url=lambda wildcards: settings_of(wildcards)["timeseries"]["files"][wildcards.atlas],
        folder=f"{DOWNLOADS}/{{atlas}}",
        participants=participants_of,
        contents=participant_contents,
        code=code("download_timeseries"),
    script:
        "../workflow/scripts/download_timeseries.py"
