from connpredict.inputs.downloads import fetch
from connpredict.jobs import logged

with logged(snakemake.log[0]):
    fetch(snakemake.params.url, snakemake.output[0])
