from connpredict.cohort.sources import open_sources
from connpredict.design.build import build_design
from connpredict.design.types import SPLIT_COLUMNS
from connpredict.files import write_json
from connpredict.inputs.participants import Participants
from connpredict.jobs import logged
from connpredict.tsv import write_tsv

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}: analysis {wildcards.analysis}"):
    sources = open_sources(params.stores, params.analysis)
    design, exclusions = build_design(
        params.analysis,
        Participants(params.participants),
        sources.subjects,
        sources.motion(),
        params.seed,
        params.simulated,
    )
    design.save(snakemake.output.design)
    write_tsv(snakemake.output.splits, SPLIT_COLUMNS, design.split_rows())
    write_json(snakemake.output.left_out, sources.exclusions + exclusions)
