from connpredict.images.atlases.loading import load_atlas
from connpredict.images.overlay import draw_overlay
from connpredict.jobs import logged

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}, atlas {wildcards.atlas}"):
    title = f"{wildcards.atlas} (simulated cohort)" if params.simulated else wildcards.atlas
    draw_overlay(snakemake.output[0], load_atlas(params.atlas), title, params.runs)
