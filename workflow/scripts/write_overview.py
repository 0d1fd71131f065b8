from connpredict.jobs import logged
from connpredict.report.overview import write_overview

with logged(snakemake.log[0]):
    write_overview(snakemake.output[0], snakemake.input)
