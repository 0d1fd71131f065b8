# Stack each cohort once, so that later jobs read one file and not one for each run.


rule stack_files:
    input:
        unpack(files_to_stack),
    output:
        index=COHORT,
        rows=COHORT.replace(".npz", ".f32"),
    log:
        "results/{dataset}/logs/stack/{atlas}/{denoise}.log",
    wildcard_constraints:
        dataset=datasets_where(lambda settings: settings["source"] != "bold"),
    conda:
        "../envs/cohort.yaml"
    params:
        found=lambda w: found(w, source_of(w)),
        block=lambda w: source_block(w, source_of(w)),
        store=store_of,
        participants=lambda w: None if found(w, source_of(w)) else participants_of(w),
        stamp=lambda w: plan.datasets[w.dataset].stamp(source_runs(w, source_of(w))),
        code=code("stack_files"),
    script:
        "../workflow/scripts/stack_files.py"


rule stack_denoised:
    input:
        subjects=lambda w: [
            f"results/{w.dataset}/timeseries/sub-{subject.removeprefix('sub-')}.npz"
            for subject in plan.datasets[w.dataset].subjects
        ],
        atlas="results/{dataset}/work/atlases/{atlas}.json",
    output:
        index=COHORT,
        rows=COHORT.replace(".npz", ".f32"),
    log:
        "results/{dataset}/logs/stack/{atlas}/{denoise}.log",
    wildcard_constraints:
        dataset=datasets_where(lambda settings: settings["source"] == "bold"),
    conda:
        "../envs/cohort.yaml"
    params:
        found=lambda w: found(w, "bold"),
        strategy=lambda w: settings_of(w)["bold"]["denoise"][w.denoise],
        quality=lambda w: settings_of(w)["bold"]["quality"],
        store=store_of,
        code=code("stack_denoised"),
    script:
        "../workflow/scripts/stack_denoised.py"


rule stack_structure:
    input:
        files=lambda w: plan.datasets[w.dataset].inputs(source_runs(w, "structure")),
        cohort=lambda w: COHORT.format(**w, denoise=settings_of(w)["denoise"][0]),
    output:
        STRUCTURE,
    log:
        "results/{dataset}/logs/stack_structure/{atlas}.log",
    conda:
        "../envs/cohort.yaml"
    params:
        found=lambda w: found(w, "structure"),
        block=lambda w: source_block(w, "structure"),
        stamp=lambda w: plan.datasets[w.dataset].stamp(source_runs(w, "structure")),
        code=code("stack_structure"),
    script:
        "../workflow/scripts/stack_structure.py"
