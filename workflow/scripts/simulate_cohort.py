from connpredict.jobs import logged
from connpredict.simulation.cohort import simulate_cohort

with logged(snakemake.log[0]):
    simulate_cohort(snakemake.output[0], snakemake.params.settings, snakemake.params.seed)
