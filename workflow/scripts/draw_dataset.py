from connpredict.figures.folders import dataset_sheets
from connpredict.figures.writing import write_figures
from connpredict.jobs import logged

with logged(snakemake.log[0]):
    sheets = dataset_sheets(dict(snakemake.input.items()))
    write_figures(snakemake.output[0], sheets, snakemake.params.style)
