"""Predict people who have no target: in the same dataset, or in another with a saved model."""


def model_settings(wildcards):
    """What a saved model and the dataset that it is applied to have to agree on."""
    settings = settings_of(wildcards)
    return {
        "recode": settings["participants"].get("recode", {}),
        "structure_weights": settings.get("structure", {}).get("weights"),
        "simulated": is_simulated(wildcards),
    }


def all_stores(wildcards):
    return store_paths(wildcards.dataset, settings_of(wildcards), with_structure=True)


def saved_model(wildcards):
    return settings_of(wildcards)["apply"][wildcards.model]


rule predict_new:
    input:
        design=DESIGN,
        stores=lambda wildcards: store_files(analysis_stores(wildcards)),
        tables=participant_tables,
    output:
        predictions="results/{dataset}/{analysis}/new_predictions.tsv",
        model="results/{dataset}/{analysis}/model.npz",
    log:
        "results/{dataset}/logs/{analysis}/predict_new.log",
    conda:
        "../envs/train.yaml"
    threads: training_threads
    params:
        stores=analysis_stores,
        analysis=analysis_of,
        participants=participants_of,
        settings=model_settings,
        seed=plan.seed,
        code=code("predict_new"),
    script:
        "../workflow/scripts/predict_new.py"


rule apply_model:
    input:
        model=saved_model,
        stores=lambda wildcards: store_files(all_stores(wildcards)),
        tables=participant_tables,
    output:
        predictions="results/{dataset}/applied/{model}.tsv",
        left_out=LEFT_OUT.replace("{scope}", "model/{model}"),
    log:
        "results/{dataset}/logs/applied/{model}.log",
    wildcard_constraints:
        model=NAME,
    conda:
        "../envs/features.yaml"
    threads: training_threads
    params:
        stores=all_stores,
        participants=participants_of,
        contents=lambda w: plan.datasets[w.dataset].contents([*participant_tables(w), saved_model(w)]),
        settings=model_settings,
        code=code("apply_model"),
    script:
        "../workflow/scripts/apply_model.py"
