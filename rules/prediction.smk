# Predict people who have no target: in the same dataset, or in another with a saved model.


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
    resources:
        **scaled(prediction_cost),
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
    resources:
        **scaled(dataset_cost),
    params:
        stores=all_stores,
        participants=participants_of,
        contents=lambda w: plan.datasets[w.dataset].contents(
            [*participant_tables(w), saved_model(w)]
        ),
        settings=model_settings,
        code=code("apply_model"),
    script:
        "../workflow/scripts/apply_model.py"
