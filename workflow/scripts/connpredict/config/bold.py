"""Check and complete a dataset's `bold` block, without a look at the disk."""

from pathlib import Path

from connpredict.denoising.strategies import resolve_strategy
from connpredict.errors import InputError
from connpredict.images.atlases.named import FSL, ICBM, SURFACE
from connpredict.images.atlases.specs import resolve_atlas, space_in, with_paths
from connpredict.images.trees.plain import COMPANIONS
from connpredict.records import Settings

SOURCES = {  # each with the keys that only it takes
    "fmriprep": ("task", "entities"),
    "hcp": (),
    "files": (*COMPANIONS, "motion_format"),
}


def resolve_bold(bold: Settings, root: Path) -> Settings:
    """The block with its `space` settled, and its atlases and strategies in full, by name."""
    source = _source(bold)
    bold = with_paths(bold, (source, *COMPANIONS), root)
    space = _space(bold, source)
    if space == SURFACE and bold.get("smoothing"):
        raise InputError("bold: CIFTI data can't be smoothed here. Remove `smoothing`.")
    atlases = _by_name(bold["atlases"])
    strategies = _by_name(bold.get("denoise") or _usual_strategy(bold, source))
    resolved = {
        "space": space,
        "atlases": {name: resolve_atlas(name, it, space, root) for name, it in atlases.items()},
        # The TR goes with the strategies, so that mending it doesn't read the images again.
        "denoise": {
            name: resolve_strategy(name, it) | {"tr": bold.get("tr")}
            for name, it in strategies.items()
        },
    }
    return bold | resolved | ({"motion_format": "hcp"} if source == "hcp" else {})


def _source(bold: Settings) -> str:
    given = [source for source in SOURCES if source in bold]
    if len(given) != 1:
        raise InputError(f"bold: give exactly one of {', '.join(SOURCES)}.")
    (source,) = given
    for owner, keys in SOURCES.items():
        for key in keys:
            if (
                key in bold
                and owner != source
                and (source, key, bold[key]) != ("hcp", "task", "rest")
            ):
                raise InputError(f"bold: `{key}` goes with `{owner}`, not `{source}`. Remove it.")
    if ("motion" in bold) != ("motion_format" in bold):
        raise InputError(
            "bold: `motion` and `motion_format` go together, since programs differ in the order "
            "and the units of their motion estimates. Give both."
        )
    return source


def _space(bold: Settings, source: str) -> str | None:
    given = bold.get("space")
    if source == "fmriprep":
        return given or ICBM
    if source == "hcp":
        if given not in (None, FSL, SURFACE):
            raise InputError(f"bold: HCP data are in {FSL} or {SURFACE} space. Choose one of them.")
        return given or FSL
    if bold["files"].endswith(".dtseries.nii"):
        return SURFACE
    return given or space_in(Path(bold["files"]).name)


def _usual_strategy(bold: Settings, source: str) -> str:
    if source == "hcp":
        return "sasse"
    if source == "fmriprep" or "confounds" in bold:
        return "36p"
    return "24p" if "motion" in bold else "detrend"


def _by_name(given: str | list[str] | Settings) -> Settings:
    if isinstance(given, dict):
        return given
    return {name: name for name in ([given] if isinstance(given, str) else given)}
