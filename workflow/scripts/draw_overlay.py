from connpredict.images.atlases.loading import load_atlas
from connpredict.images.overlay import draw_overlay
from connpredict.jobs import logged

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}, atlas {wildcards.atlas}"):
    draw_overlay(snakemake.output[0], load_atlas(params.atlas), wildcards.atlas, params.runs)
