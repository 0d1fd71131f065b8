"""The methods of a dataset, up to its time series, written from its settings."""

from collections.abc import Iterator

from connpredict.figures.words import listed
from connpredict.images.atlases.named import named_atlas
from connpredict.images.atlases.specs import definition
from connpredict.records import Settings
from connpredict.report.references import cite

_TERMS = {
    "derivative": "derivatives",
    "square": "squares",
    "derivative_square": "squared derivatives",
}
_ATLASES = {
    "labels": "the mean of each label",
    "spheres": "the mean of each sphere",
    "maps": "least squares on probabilistic maps",
    "learn": "least squares on maps learnt from the cohort, without targets",
}
_AUTHORS = {
    **{f"schaefer{regions}": "schaefer" for regions in (100, 200, 300, 400)},
    "glasser360": "glasser",
    "aicha384": "joliot",
    "dosenbach160": "dosenbach",
    "seitzman300": "seitzman",
}


def data_methods(settings: Settings) -> Iterator[str]:
    yield f"The data were analysed with connpredict, a Snakemake workflow {cite('moelder')}."
    if "simulate" in settings:
        yield "The cohort was simulated, with planted effects."
    if column := settings["participants"].get("one_per"):
        yield f"One subject was drawn for each value of {column}."
    if settings["source"] == "bold":
        yield from _images(settings["bold"])
    else:
        given = "Region time series" if settings["source"] == "timeseries" else "Connectomes"
        yield f"{given} ({listed(settings['atlases'])}) were taken as given."
    if settings["source"] != "connectomes":
        yield (
            "Regions that were constant, not finite or not covered in more than "
            f"{100 * settings['dead_region_share']:g}% of the subjects were dropped, and runs "
            "with another such region were excluded."
        )
    if "fingerprints" in settings:
        yield (
            f"Fingerprints {cite('finn')} correlated each subject's connectome with everyone's "
            "from another session or, with one session, from the other half of each run."
        )
    if "structure_function" in settings:
        yield (
            "Structure–function coupling was each subject's correlation of structural with "
            f"functional edges {cite('sasse')}."
        )


def _images(bold: Settings) -> Iterator[str]:
    if bold["smoothing"]:
        yield f"Images were smoothed with a Gaussian kernel of {bold['smoothing']:g} mm FWHM."
    atlases = [
        f"{name} ({next(words for kind, words in _ATLASES.items() if kind in spec)})"
        for name, spec in bold["atlases"].items()
    ]
    yield f"Region signals were taken from the BOLD images with {listed(atlases)}."
    for name, spec in bold["atlases"].items():
        # By its file, since users may give any atlas any name.
        for known, authors in _AUTHORS.items():
            if definition(spec) == definition(named_atlas(known, bold["space"])):
                yield f"{name} is a published atlas {cite(authors)}."
        yield from spec.get("notes", [])
    for name, strategy in bold["denoise"].items():
        yield f"Denoising ({name}) consisted of {'; '.join([*_steps(strategy), 'z-scoring'])}."


def _steps(strategy: Settings) -> Iterator[str]:
    for end in ("first", "last"):
        if count := strategy[f"drop_{end}"]:
            yield f"dropping the {end} {count} frames"
    if strategy["detrend"]:
        yield "detrending"
    for side in ("high", "low"):
        if frequency := strategy[f"{side}_pass"]:
            yield f"a {side}-pass at {frequency:g} Hz"
    if strategy["confounds"]:
        terms = [_TERMS[term] for term in strategy["expand"]]
        expanded = f", with their {listed(terms)}" if terms else ""
        yield f"regression of {listed(strategy['confounds'])}{expanded}"
    if strategy["columns"]:
        yield f"regression of the columns {listed(strategy['columns'])}"
    if strategy["compcor"]:
        yield f"regression of aCompCor components (compcor: {strategy['compcor']})"
    for key, action in (("censor", "censoring"), ("spikes", "spike regression and censoring")):
        for measure, limit in strategy[key].items():
            yield f"{action} of frames with {measure} over {limit:g}"
