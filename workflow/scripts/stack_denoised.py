from connpredict.cohort.stacking import stack_cohort
from connpredict.denoising.runs import denoised_runs
from connpredict.files import read_json
from connpredict.jobs import logged

params, wildcards = snakemake.params, snakemake.wildcards
with logged(snakemake.log[0], f"Dataset {wildcards.dataset}"):
    atlas = read_json(snakemake.input.atlas)
    store = params.store | {"origin": params.store["origin"] | {"atlas_digest": atlas["digest"]}}
    items = denoised_runs(
        snakemake.input.subjects,
        params.found["runs"],
        wildcards.atlas,
        params.strategy,
        params.quality,
    )
    stack_cohort(items, params.found, atlas["regions"], store, snakemake.output["index"])
