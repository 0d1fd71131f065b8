# Memory and time that depend on a cohort's shape. All others are in slurm/config.yaml.

from connpredict.config import resources as costs


def scaled(cost_of):
    return {
        "mem_mb": lambda wildcards, attempt: cost_of(wildcards).megabytes(attempt),
        "runtime": lambda wildcards, attempt: cost_of(wildcards).minutes(attempt),
    }


def shape_of(stores):
    return costs.largest_shape(path for own in stores["cohorts"].values() for path in own.values())


def training_cost(wildcards):
    block = blocks_of(wildcards)[int(wildcards.block)]
    return costs.cost_of_block(shape_of(analysis_stores(wildcards)), analysis_of(wildcards), block)


def prediction_cost(wildcards):
    return costs.cost_of_final_fits(shape_of(analysis_stores(wildcards)), analysis_of(wildcards))


def measure_cost(wildcards):
    settings = settings_of(wildcards)[wildcards.measure]
    return costs.cost_of_measure(shape_of(measure_stores(wildcards)), settings)


def dataset_cost(wildcards):
    """For jobs that go through a dataset's cohorts, with connectomes of any kind."""
    return costs.cost_of_connectomes(shape_of(dataset_stores(wildcards)), tangent=True)
