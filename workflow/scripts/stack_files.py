from connpredict.cohort.reading import stack_files
from connpredict.files import read_json
from connpredict.jobs import logged

params, downloaded = snakemake.params, snakemake.input.get("downloaded")
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    found = read_json(downloaded) if downloaded else params.found
    stack_files(found, params.block, params.participants, params.store, snakemake.output["index"])
