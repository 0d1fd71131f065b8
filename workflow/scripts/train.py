from connpredict.cohort.sources import open_sources
from connpredict.design.types import Design
from connpredict.jobs import logged
from connpredict.training.block import train_block

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"{wildcards.dataset}/{wildcards.analysis}, block {wildcards.block}"):
    results = train_block(
        Design.load(snakemake.input.design),
        open_sources(params.stores, params.analysis),
        params.analysis,
        params.block,
        params.seed,
        snakemake.threads,
    )
    results.save(snakemake.output[0])
