from connpredict.jobs import logged
from connpredict.report.page import write_report

params = snakemake.params
with logged(snakemake.log[0]):
    write_report(snakemake.output[0], snakemake.wildcards.dataset, params.settings, params.config)
