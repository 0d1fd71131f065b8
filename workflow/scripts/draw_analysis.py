from connpredict.figures.folders import analysis_sheets
from connpredict.figures.writing import write_figures
from connpredict.jobs import logged

with logged(snakemake.log[0]):
    sheets = analysis_sheets(dict(snakemake.input.items()))
    write_figures(snakemake.output[0], sheets, snakemake.params.style)
