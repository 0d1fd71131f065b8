# connpredict: from fMRI to predicted traits, and how much of the prediction is the brain.

import sys

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, f"{workflow.basedir}/workflow/scripts")

# Snakemake would merge a study's config into the demo's, so the demo is read only without one.
if not workflow.overwrite_configfiles:

    configfile: f"{workflow.basedir}/config/config.yaml"


include: "rules/common.smk"
include: "rules/sources.smk"
include: "rules/images.smk"
include: "rules/cohort.smk"
include: "rules/measures.smk"
include: "rules/training.smk"
include: "rules/evaluation.smk"
include: "rules/prediction.smk"
include: "rules/figures.smk"
include: "rules/report.smk"


rule all:
    default_target: True
    input:
        expand("results/{dataset}/report.html", dataset=plan.datasets),
        "results/summary.tsv",
