from connpredict.cohort.sources import open_cohorts
from connpredict.evaluation.exclusions import EXCLUSION_COLUMNS, exclusion_rows
from connpredict.inputs.participants import Participants
from connpredict.jobs import logged
from connpredict.tsv import simulated_label, write_tsv

params = snakemake.params
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    participants, cohorts = Participants(params.participants), open_cohorts(params.stores)
    rows = exclusion_rows(participants, cohorts, snakemake.input.left_out)
    marked = ([*row, simulated_label(params.simulated)] for row in rows)
    write_tsv(snakemake.output[0], EXCLUSION_COLUMNS, marked)
