from connpredict.files import write_json
from connpredict.inputs.participants import Participants
from connpredict.jobs import logged
from connpredict.prediction.apply import apply_model
from connpredict.prediction.saved import SavedModel
from connpredict.tsv import write_records

params, path = snakemake.params, snakemake.input.model
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}: {path}"):
    model, participants = SavedModel.load(path), Participants(params.participants)
    rows, exclusions = apply_model(
        model, params.stores, participants, params.settings, snakemake.threads
    )
    write_records(snakemake.output.predictions, rows)
    write_json(snakemake.output.left_out, exclusions)
