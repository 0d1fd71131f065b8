from connpredict.images.extraction import extract_subject
from connpredict.jobs import logged

params = snakemake.params
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    extract_subject(
        snakemake.output[0], params.runs, params.atlases, params.smoothing, params.motion_format
    )
