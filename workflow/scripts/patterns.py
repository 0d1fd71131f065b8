from connpredict.cohort.sources import open_cohorts
from connpredict.design.types import Design
from connpredict.evaluation.patterns import TABLES, collect_patterns
from connpredict.jobs import logged
from connpredict.tsv import write_tsv

params = snakemake.params
with logged(snakemake.log[0]):
    design, cohorts = Design.load(snakemake.input.design), open_cohorts(params.stores)
    patterns = list(collect_patterns(snakemake.input.blocks, design, params.analysis, cohorts))
    for name, (columns, rows_of) in TABLES.items():
        rows = ([*row, design.simulated] for pattern in patterns for row in rows_of(pattern))
        write_tsv(snakemake.output[name], columns, rows)
