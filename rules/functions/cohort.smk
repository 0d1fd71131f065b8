# What the stacking of a cohort reads.

from connpredict.config.stores import store_settings


def found(wildcards, block):
    key = block if block == "bold" else f"{block}/{wildcards.atlas}"
    return plan.datasets[wildcards.dataset].found.get(key)


def source_block(wildcards, block):
    """A dataset's block of files, as far as it concerns one atlas."""
    return {
        key: (
            {name: own for name, own in value.items() if name == wildcards.atlas}
            if key in ("files", "regions", "drop")
            else value
        )
        for key, value in settings_of(wildcards)[block].items()
    }


def source_runs(wildcards, block):
    """The runs of one atlas. Files that describe them all count as one more, to be watched."""
    own, runs = source_block(wildcards, block), found(wildcards, block)
    shared = {"regions": own.get("regions", {}).get(wildcards.atlas), "ids": own.get("ids")}
    if not runs and block == "connectomes":
        shared["stacked"] = own["files"][wildcards.atlas]
    return [*(runs["runs"] if runs else []), {"files": {k: v for k, v in shared.items() if v}}]


def source_of(wildcards):
    return settings_of(wildcards)["source"]


def files_to_stack(wildcards):
    source = source_of(wildcards)
    inputs = {"files": plan.datasets[wildcards.dataset].inputs(source_runs(wildcards, source))}
    if found(wildcards, source):
        return inputs
    if source == "timeseries":
        return inputs | {"downloaded": DOWNLOADED_RUNS.format(**wildcards)}
    return inputs | {"tables": participant_tables(wildcards)}


def store_of(wildcards):
    return store_settings(settings_of(wildcards), wildcards.atlas, wildcards.denoise)
