# From images to raw region signals: get or learn the atlases, then read each run once.

import re


rule download_atlas:
    output:
        f"{named.FOLDER}/{{file}}",
    log:
        f"{named.FOLDER}/logs/{{file}}.log",
    wildcard_constraints:
        file="|".join(map(re.escape, named.DOWNLOADS)),
    localrule: True
    conda:
        "../envs/download.yaml"
    params:
        url=lambda wildcards: named.DOWNLOADS[wildcards.file].url,
        sha256=lambda wildcards: named.DOWNLOADS[wildcards.file].sha256,
    script:
        "../workflow/scripts/download_atlas.py"


rule write_coordinates:
    output:
        f"{named.FOLDER}/{{name}}.tsv",
    log:
        f"{named.FOLDER}/logs/{{name}}.tsv.log",
    wildcard_constraints:
        name="|".join(named.COORDINATES),
    localrule: True
    conda:
        "../envs/learn.yaml"
    params:
        code=code("write_coordinates"),
    script:
        "../workflow/scripts/write_coordinates.py"


rule learn_atlas:
    """The record of its subjects isn't declared, since it has to outlive a failed job."""
    input:
        lambda w: plan.datasets[w.dataset].inputs(learning_runs(w)),
    output:
        LEARNT_MAPS,
    log:
        "results/{dataset}/logs/learn_atlas/{atlas}.log",
    conda:
        "../envs/learn.yaml"
    params:
        spec=lambda w: configured_atlas(**w),
        runs=learning_runs,
        record=LEARNT_FROM,
        stamp=lambda w: plan.datasets[w.dataset].stamp(learning_runs(w)),
        seed=plan.seed,
        code=code("learn_atlas"),
    script:
        "../workflow/scripts/learn_atlas.py"


rule describe_atlas:
    input:
        atlas_files,
    output:
        "results/{dataset}/work/atlases/{atlas}.json",
    log:
        "results/{dataset}/logs/describe_atlas/{atlas}.log",
    priority: 1  # so that a faulty atlas stops the run before the images are read
    conda:
        "../envs/images.yaml"
    params:
        spec=lambda w: atlas_spec(**w),
        contents=lambda w: plan.datasets[w.dataset].contents(files_of(atlas_spec(**w))),
        code=code("describe_atlas"),
    script:
        "../workflow/scripts/describe_atlas.py"


rule extract_signals:
    input:
        extraction_files,
    output:
        "results/{dataset}/timeseries/sub-{subject}.npz",
    log:
        "results/{dataset}/logs/extract_signals/sub-{subject}.log",
    conda:
        "../envs/images.yaml"
    params:
        job=extraction_job,
        code=code("extract_signals"),
    script:
        "../workflow/scripts/extract_signals.py"


rule draw_overlay:
    input:
        runs=lambda w: plan.datasets[w.dataset].inputs(overlay_runs(w)),
        atlas=atlas_files,
        described=rules.describe_atlas.output,
    output:
        "results/{dataset}/qc/overlay_{atlas}.png",
    log:
        "results/{dataset}/logs/draw_overlay/{atlas}.log",
    conda:
        "../envs/images.yaml"
    params:
        runs=overlay_runs,
        simulated=is_simulated,
        atlas=lambda w: definitions(w.dataset)[w.atlas],
        stamp=lambda w: plan.datasets[w.dataset].stamp(overlay_runs(w)),
        code=code("draw_overlay"),
    script:
        "../workflow/scripts/draw_overlay.py"
