# What measures, training, evaluation and prediction read.


def measure_stores(wildcards):
    settings = settings_of(wildcards)[wildcards.measure]
    return store_paths(wildcards.dataset, settings, wildcards.measure == "structure_function")


def splits_table(wildcards):
    table = analysis_of(wildcards)["splits"].get("table")
    return [table] if table else []


def blocks_of(wildcards):
    return plan.datasets[wildcards.dataset].blocks[wildcards.analysis]


def training_threads(wildcards):
    """Small cohorts run best as many one-thread jobs, and large ones can't afford the memory."""
    return min(16, max(1, plan.datasets[wildcards.dataset].n_subjects // 1000))


def trained_blocks(wildcards):
    return [BLOCK.format(**wildcards, block=block) for block in range(len(blocks_of(wildcards)))]


def exclusion_files(wildcards):
    settings = settings_of(wildcards)
    scopes = [f"analysis/{name}" for name in settings["analyses"]]
    scopes += [f"measure/{m}" for m in MEASURES if m in settings]
    scopes += [f"model/{name}" for name in settings["apply"]]
    return [LEFT_OUT.format(dataset=wildcards.dataset, scope=scope) for scope in scopes]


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
