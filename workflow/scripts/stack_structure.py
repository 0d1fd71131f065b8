from connpredict.cohort.store import Cohort
from connpredict.cohort.structure import stack_structure
from connpredict.inputs.matrices import read_structure
from connpredict.jobs import logged

params = snakemake.params
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    regions = Cohort(snakemake.input.cohort).all_regions
    items = read_structure(params.found["runs"], params.block, len(regions), regions)
    stack_structure(items, snakemake.output[0])
