from connpredict.images.atlases.coordinates import write_coordinates
from connpredict.jobs import logged

with logged(snakemake.log[0], "Atlas"):
    write_coordinates(snakemake.wildcards.name, snakemake.output[0])
