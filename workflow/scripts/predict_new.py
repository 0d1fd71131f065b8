from connpredict.cohort.sources import open_sources
from connpredict.design.types import Design
from connpredict.inputs.participants import Participants
from connpredict.jobs import logged
from connpredict.prediction.final import NEW_COLUMNS, FinalTrainer
from connpredict.tsv import write_records

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}: analysis {wildcards.analysis}"):
    trainer = FinalTrainer(
        Design.load(snakemake.input.design),
        params.analysis,
        Participants(params.participants),
        params.settings | {"seed": params.seed, "min_frames": params.analysis["min_frames"]},
    )
    trainer.train(open_sources(params.stores, params.analysis), snakemake.threads)
    write_records(snakemake.output.predictions, trainer.rows, NEW_COLUMNS)
    trainer.model.save(snakemake.output.model)
