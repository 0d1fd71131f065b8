from pathlib import Path

from connpredict.images.learning.decompositions import learn_atlas
from connpredict.images.learning.sample import record_sample
from connpredict.jobs import logged

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}, atlas {wildcards.atlas}"):
    sample = sorted({run["subject"] for run in params.runs})
    subjects = [[run for run in params.runs if run["subject"] == name] for name in sample]
    learn_atlas(snakemake.output[0], subjects, params.spec, params.seed)
    record_sample(params.spec["subjects"], sample, Path(params.record))
