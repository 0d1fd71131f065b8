# What the rules for images and atlases read.

from functools import cache

from connpredict.images.atlases import named
from connpredict.images.atlases.specs import definition, files_of
from connpredict.images.learning.sample import learning_sample

LEARNT_MAPS = "results/{dataset}/atlases/{atlas}.nii.gz"
LEARNT_FROM = "results/{dataset}/atlases/{atlas}.json"
OVERLAY_SUBJECTS = 3  # in case the first can't be read


def configured_atlas(dataset, atlas):
    return plan.datasets[dataset].settings["bold"]["atlases"][atlas]


@cache
def learnt_from(dataset, atlas):
    asked = configured_atlas(dataset, atlas)["subjects"]
    record = Path(LEARNT_FROM.format(dataset=dataset, atlas=atlas))
    return learning_sample(asked, plan.datasets[dataset].subjects, record)


def atlas_spec(dataset, atlas):
    """Once it is learnt, an atlas is a file of maps like any other."""
    spec = configured_atlas(dataset, atlas)
    if "learn" not in spec:
        return spec
    note = (
        f"The atlas was learnt without targets, from {len(learnt_from(dataset, atlas))} subjects."
    )
    return {"maps": LEARNT_MAPS.format(dataset=dataset, atlas=atlas), "notes": [note]}


@cache
def definitions(dataset):
    atlases = plan.datasets[dataset].settings["bold"]["atlases"]
    return {atlas: definition(atlas_spec(dataset, atlas)) for atlas in sorted(atlases)}


@cache
def definition_contents(dataset):
    return plan.datasets[dataset].contents(files_of(*definitions(dataset).values()))


def atlas_files(wildcards):
    return plan.datasets[wildcards.dataset].needs(files_of(atlas_spec(**wildcards)))


def runs_of(dataset, subjects):
    return [run for subject in subjects for run in plan.datasets[dataset].runs_of(subject)]


def learning_runs(wildcards):
    return runs_of(wildcards.dataset, learnt_from(**wildcards))


@cache
def subjects_by_label(dataset):
    return {subject.removeprefix("sub-"): subject for subject in plan.datasets[dataset].subjects}


def subject_runs(wildcards):
    """The file of subject sub-01 may be sub-01.npz."""
    label = wildcards.subject.removeprefix("sub-")
    return runs_of(wildcards.dataset, [subjects_by_label(wildcards.dataset)[label]])


def overlay_runs(wildcards):
    return runs_of(wildcards.dataset, plan.datasets[wildcards.dataset].subjects[:OVERLAY_SUBJECTS])


def extraction_files(wildcards):
    dataset = plan.datasets[wildcards.dataset]
    atlases = files_of(*definitions(wildcards.dataset).values())
    return dataset.inputs(subject_runs(wildcards)) + dataset.needs(atlases)


def extraction_job(wildcards):
    """As one parameter, since Snakemake's planning pays for each function of each subject."""
    bold, runs = settings_of(wildcards)["bold"], subject_runs(wildcards)
    return {
        "runs": runs,
        "atlases": definitions(wildcards.dataset),
        "smoothing": bold["smoothing"],
        "motion_format": bold.get("motion_format"),
        "stamp": plan.datasets[wildcards.dataset].stamp(runs),
        "contents": definition_contents(wildcards.dataset),
    }
