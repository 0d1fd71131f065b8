from connpredict.files import write_json
from connpredict.images.regions import describe_atlas
from connpredict.jobs import logged

wildcards = snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}, atlas {wildcards.atlas}"):
    write_json(snakemake.output[0], describe_atlas(snakemake.params.spec))
