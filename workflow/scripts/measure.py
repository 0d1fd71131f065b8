from connpredict.cohort.sources import open_sources
from connpredict.features.measures import MEASURES
from connpredict.files import write_json
from connpredict.jobs import logged
from connpredict.tsv import simulated_label, write_records

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}: {wildcards.measure}"):
    sources = open_sources(params.stores, params.settings)
    rows = MEASURES[wildcards.measure](sources, params.settings, params.seed, snakemake.threads)
    marked = [row | {"simulated": simulated_label(params.simulated)} for row in rows]
    write_records(snakemake.output.table, marked)
    write_json(snakemake.output.left_out, sources.exclusions)
