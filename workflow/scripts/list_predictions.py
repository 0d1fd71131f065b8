from connpredict.design.types import Design
from connpredict.evaluation.collect import collect
from connpredict.evaluation.predictions import write_predictions
from connpredict.jobs import logged

with logged(snakemake.log[0]):
    design = Design.load(snakemake.input.design)
    results = collect(snakemake.input.blocks, design, snakemake.params.analysis)
    write_predictions(snakemake.output[0], results, design)
