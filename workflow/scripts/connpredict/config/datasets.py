"""Complete a dataset's settings: paths, sources, analyses and measures. No file is read."""

from pathlib import Path
from urllib.parse import urlsplit

from connpredict.config.analyses import require_structure, resolve_analysis, resolve_features
from connpredict.config.bold import resolve_bold
from connpredict.errors import InputError, located, suggest
from connpredict.inputs.patterns import is_url
from connpredict.records import Settings

SOURCES = ("bold", "timeseries", "connectomes")
NOT_DENOISED_HERE = "none"
# Folders that share results/{dataset} with the analyses.
RESERVED = ("applied", "atlases", "figures", "logs", "qc", "simulated", "timeseries", "work")


def resolve_dataset(name: str, given: Settings) -> Settings:
    sources = [source for source in SOURCES if source in given]
    if len(sources) != 1:
        raise InputError(f"give exactly one of {', '.join(SOURCES)}.")
    (source,) = sources
    default_root = simulated_folder(name) if "simulate" in given else "."
    root = Path(given.get("root", default_root)).expanduser()
    dataset = {**given, "source": source, **_participants(name, given["participants"], root)}
    for key in ("timeseries", "connectomes", "structure"):
        if key in given:
            dataset[key] = _with_paths(given[key], root)
    if source == "bold":
        dataset["bold"] = resolve_bold(given["bold"], root)
        dataset |= {key: list(dataset["bold"][key]) for key in ("atlases", "denoise")}
    else:
        dataset |= {"atlases": list(given[source]["files"]), "denoise": [NOT_DENOISED_HERE]}
    for block in given.keys() & {"timeseries", "connectomes", "structure"}:
        for key in given[block].keys() & {"files", "regions", "drop"}:
            for atlas in given[block][key].keys() - dataset["atlases"]:
                mend = suggest(atlas, dataset["atlases"])
                raise InputError(f"{block}.{key}: the dataset has no atlas '{atlas}'. {mend}")
    if dataset["downloads"] and (
        source != "timeseries"
        or "structure" in given
        or not all(map(is_url, given[source]["files"].values()))
    ):
        raise InputError(
            "files on disk are matched with the participants before any job runs. "
            "Download the participants table, and give its path."
        )

    dataset["analyses"] = {}
    for analysis, settings in given["analyses"].items():
        with located(f"analysis {analysis}"):
            if analysis in RESERVED:
                raise InputError("a folder of results has that name. Choose another.")
            dataset["analyses"][analysis] = resolve_analysis(settings, dataset, root)
    if "fingerprints" in given:
        with located("fingerprints"):
            dataset["fingerprints"] = resolve_features(
                given["fingerprints"], dataset, "correlation"
            )
    if "structure" in given or "structure_function" in given:
        with located("structure_function"):
            dataset["structure_function"] = _coupling(dataset)
    return dataset


def simulated_folder(dataset: str) -> str:
    return f"results/{dataset}/simulated"


def download_folder(dataset: str) -> str:
    return f"resources/datasets/{dataset}"


def _path(given: str, root: Path) -> str:
    return given if is_url(given) else str(root / Path(given).expanduser())


def _participants(name: str, given: Settings, root: Path) -> Settings:
    """Tables that are addresses are replaced by where they will be, and listed in `downloads`."""
    listed = given["tables"] if isinstance(given["tables"], list) else [given["tables"]]
    tables = []
    downloads: dict[str, str] = {}
    for table in listed:
        if is_url(table):
            file_name = Path(urlsplit(table).path).name
            if downloads.setdefault(file_name, table) != table:
                raise InputError(f"two tables to download are both named {file_name}. Fetch one.")
            tables.append(f"{download_folder(name)}/tables/{file_name}")
        else:
            tables.append(_path(table, root))
    return {"participants": {**given, "tables": tables}, "downloads": downloads}


def _with_paths(block: Settings, root: Path) -> Settings:
    resolved = dict(block)
    for key in block.keys() & {"files", "regions"}:
        resolved[key] = {atlas: _path(path, root) for atlas, path in block[key].items()}
    if "ids" in block:
        resolved["ids"] = _path(block["ids"], root)
    return resolved


def _coupling(dataset: Settings) -> Settings:
    """By default, for every frame selection that the dataset uses elsewhere."""
    others = [*dataset["analyses"].values(), *filter(None, [dataset.get("fingerprints")])]
    default = {
        "atlases": list(dataset.get("structure", {}).get("files", dataset["atlases"])),
        "frames": ["all", *(name for other in others for name in other["frames"])],
        "min_frames": min((other["min_frames"] for other in others), default=10),
    }
    given = dataset.get("structure_function", {})
    settings = resolve_features(default | given, dataset, "correlation")
    require_structure(settings["atlases"], dataset)
    return settings
