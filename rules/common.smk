# The plan, and the paths that several stages share.

from pathlib import Path

from connpredict.config.code_hash import code_hash
from connpredict.config.launch import prepare_python, remove_drafts, shared_plan
from connpredict.errors import InputError

ROOT = Path(str(workflow.current_basedir)).parent  # in a study folder, not `workflow.basedir`
prepare_python(ROOT / "workflow/scripts")
try:
    plan = shared_plan(
        config,
        ROOT / "config/schema",
        Path(workflow.sourcecache.runtime_cache_path),
        workflow.is_main_process,
    )
except InputError as error:
    sys.exit(f"\nconnpredict: {error}\n")

NAME = r"[A-Za-z0-9_-]+"
ANALYSES = sorted({name for own in plan.datasets.values() for name in own.blocks})
MEASURES = ("fingerprints", "structure_function")
COHORT = "results/{dataset}/work/cohorts/{atlas}/{denoise}.npz"
STRUCTURE = "results/{dataset}/work/structure/{atlas}.npz"
DESIGN = "results/{dataset}/work/analyses/{analysis}/design.json"
BLOCK = "results/{dataset}/work/analyses/{analysis}/block{block}.npz"
LEFT_OUT = "results/{dataset}/work/exclusions/{scope}.json"


wildcard_constraints:
    # Only the config's own names: a model that another study left in results/ is a plain file.
    dataset="|".join(plan.datasets),
    analysis="|".join(ANALYSES) or "(?!)",
    atlas=NAME,
    denoise=NAME,
    block=r"\d+",


onstart:
    remove_drafts(path for job in workflow.dag.needrun_jobs() for path in job.output)


include: "functions/images.smk"
include: "functions/cohort.smk"
include: "functions/analyses.smk"
include: "functions/presentation.smk"
include: "functions/resources.smk"


def code(script):
    """As a parameter, this reruns a step when the library code that it uses changes."""
    return code_hash(ROOT / "workflow/scripts" / f"{script}.py")


def datasets_where(holds):
    """A wildcard constraint for the datasets whose settings pass a test."""
    return "|".join(name for name, own in plan.datasets.items() if holds(own.settings)) or "(?!)"


def settings_of(wildcards):
    return plan.datasets[wildcards.dataset].settings


def analysis_of(wildcards):
    """Without `predict`, which adds a step and changes no other."""
    analysis = settings_of(wildcards)["analyses"][wildcards.analysis]
    return {key: value for key, value in analysis.items() if key != "predict"}


def is_simulated(wildcards):
    return "simulate" in settings_of(wildcards)


def participants_of(wildcards):
    return settings_of(wildcards)["participants"]


def participant_tables(wildcards):
    return plan.datasets[wildcards.dataset].needs(participants_of(wildcards)["tables"])


def participant_contents(wildcards):
    return plan.datasets[wildcards.dataset].contents(participants_of(wildcards)["tables"])


def store_paths(dataset, features, with_structure=False):
    """The cohorts, by atlas and strategy, and the structural matrices that some features need."""
    cohorts = {
        atlas: {
            denoise: COHORT.format(dataset=dataset, atlas=atlas, denoise=denoise)
            for denoise in features["denoise"]
        }
        for atlas in features["atlases"]
    }
    known = plan.datasets[dataset].settings.get("structure", {}).get("files", {})
    structures = {
        atlas: STRUCTURE.format(dataset=dataset, atlas=atlas)
        for atlas in cohorts
        if with_structure and atlas in known
    }
    return {"cohorts": cohorts, "structures": structures}


def store_files(paths):
    indexes = [path for own in paths["cohorts"].values() for path in own.values()]
    values = [str(Path(index).with_suffix(".f32")) for index in indexes]
    return [*indexes, *values, *paths["structures"].values()]


def dataset_stores(wildcards):
    return store_paths(wildcards.dataset, settings_of(wildcards))


def analysis_stores(wildcards):
    analysis = analysis_of(wildcards)
    return store_paths(wildcards.dataset, analysis, any(analysis["remove_structure"]))


def tables_of(dataset):
    """Every table that the dataset's config asks for."""
    settings = plan.datasets[dataset].settings
    tables = ["exclusions.tsv", "qc/runs.tsv", "qc/regions.tsv", "qc/qcfc.tsv"]
    tables += [f"{name}.tsv" for name in MEASURES if name in settings]
    tables += [f"applied/{name}.tsv" for name in settings["apply"]]
    for name, analysis in settings["analyses"].items():
        own = ["summary.tsv", "scores.tsv", "comparisons.tsv", "predictions.tsv.gz"]
        own += ["patterns/edges.tsv.gz"] * analysis["patterns"]
        own += ["new_predictions.tsv"] * analysis["predict"]
        tables += [f"{name}/{table}" for table in own]
    return [f"results/{dataset}/{table}" for table in tables]
