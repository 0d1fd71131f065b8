from connpredict.design.types import Design
from connpredict.evaluation.collect import collect
from connpredict.evaluation.comparisons import COMPARISON_COLUMNS, comparison_rows
from connpredict.evaluation.predictions import SITE_COLUMNS, site_rows
from connpredict.evaluation.tables import SCORE_COLUMNS, score_rows, summary_rows, target_rows
from connpredict.jobs import logged
from connpredict.tsv import write_records, write_tsv

output = snakemake.output
with logged(snakemake.log[0]):
    design = Design.load(snakemake.input.design)
    results = collect(snakemake.input.blocks, design, snakemake.params.analysis)
    write_records(output.summary, list(summary_rows(results, design)))
    write_records(output.targets, list(target_rows(design)))
    write_tsv(output.scores, SCORE_COLUMNS, score_rows(results, design))
    write_tsv(output.comparisons, COMPARISON_COLUMNS, comparison_rows(results, design))
    write_tsv(output.sites, SITE_COLUMNS, site_rows(results, design))
