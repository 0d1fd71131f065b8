from connpredict.images.extraction import extract_subject
from connpredict.jobs import logged

job = snakemake.params.job
with logged(snakemake.log[0], f"Dataset {snakemake.wildcards.dataset}"):
    extract_subject(
        snakemake.output[0], job["runs"], job["atlases"], job["smoothing"], job["motion_format"]
    )
