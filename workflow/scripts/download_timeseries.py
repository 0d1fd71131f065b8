from connpredict.files import write_json
from connpredict.inputs.downloads import download_runs
from connpredict.inputs.participants import Participants
from connpredict.jobs import logged

params = snakemake.params
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    subjects = Participants(params.participants).subjects
    runs, exclusions = download_runs(params.url, subjects, params.folder)
    write_json(snakemake.output[0], {"runs": runs, "exclusions": exclusions})
