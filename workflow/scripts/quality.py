from connpredict.cohort.sources import open_cohorts
from connpredict.features.quality import quality_tables
from connpredict.inputs.participants import Participants
from connpredict.jobs import logged
from connpredict.tsv import simulated_label, write_records

params = snakemake.params
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    tables = quality_tables(open_cohorts(params.stores), Participants(params.participants))
    for name, rows in tables.items():
        marked = [row | {"simulated": simulated_label(params.simulated)} for row in rows]
        write_records(snakemake.output[name], marked, first=["atlas", "denoise"])
