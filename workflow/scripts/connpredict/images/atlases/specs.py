"""Check an atlas as the config gives it, and complete it. Standard library only."""

import re
from collections.abc import Iterable
from pathlib import Path

from connpredict.errors import InputError, suggest
from connpredict.images.atlases.named import FSL, NAMES, SURFACE, named_atlas
from connpredict.records import Settings

KINDS = {  # each with the other keys that it takes
    "labels": {"names", "space"},
    "maps": {"names", "space"},
    "spheres": {"radius", "space"},
    "learn": {"components", "subjects", "smoothing", "sparsity"},
}
FILE_KINDS = ("labels", "maps", "spheres")
PATHS = (*FILE_KINDS, "names")
LEARNING = {"components": 100, "subjects": 50, "smoothing": 6, "sparsity": 10}
NATIVE = {"T1w", "T2w", "anat", "func", "run", "boldref", "sbref", "individual", "fsnative"}


def resolve_atlas(name: str, given: str | Settings, space: str | None, root: Path) -> Settings:
    """The full definition, with the `notes` that the report shows."""
    where = f"bold: atlases: {name}"
    if isinstance(given, str):
        if given not in NAMES:
            raise InputError(
                f"{where}: no atlas is named '{given}'. {suggest(given, NAMES)} "
                "A file of your own is given as {labels: PATH}."
            )
        spec = named_atlas(given, space)
    else:
        spec = with_paths(given, PATHS, root)
    kinds = [kind for kind in KINDS if kind in spec]
    if len(kinds) != 1:
        raise InputError(f"{where}: give exactly one of {', '.join(KINDS)}.")
    (kind,) = kinds
    if stray := sorted(spec.keys() - KINDS[kind] - {kind}):
        raise InputError(f"{where}: `{stray[0]}` doesn't go with `{kind}`. Remove it.")
    if (space == SURFACE) != (kind == "labels" and spec[kind].endswith(".dlabel.nii")):
        raise InputError(
            f"{where}: CIFTI runs need a .dlabel.nii atlas, and volumes any other kind. "
            f"Choose another atlas, or other images (`space: {SURFACE}` means CIFTI)."
        )
    if kind == "learn":
        return LEARNING | spec | {"notes": []}
    own = spec.get("space") or space_in(Path(spec[kind]).name)
    return spec | {"space": own, "notes": _space_notes(where, own, space)}


def space_in(file_name: str) -> str | None:
    """The space that a BIDS or TemplateFlow name states."""
    match = re.search(r"(?:^|_)(?:space|tpl)-([A-Za-z0-9]+)", file_name)
    return match[1] if match else None


def definition(spec: Settings) -> Settings:
    """The part of an atlas that its signals depend on."""
    return {key: spec[key] for key in (*FILE_KINDS, "radius") if key in spec}


def files_of(*specs: Settings) -> list[str]:
    return [spec[key] for spec in specs for key in PATHS if key in spec]


def with_paths(block: Settings, keys: Iterable[str], root: Path) -> Settings:
    return block | {key: str(root / Path(block[key]).expanduser()) for key in keys if key in block}


def _space_notes(where: str, own: str | None, space: str | None) -> list[str]:
    own, space = (FSL if name == "MNI152NLin6" else name for name in (own, space))
    if space in NATIVE:
        raise InputError(
            f"{where}: the images are in each subject's own space ({space}), so no one atlas fits "
            "them all. Use images in a template's space."
        )
    if own is None or own == space or space == SURFACE:
        return []
    if space is None:
        return [f"The atlas is in {own} space, and the images don't state theirs: see the overlay."]
    if not all(name == "MNI" or name.startswith("MNI152") for name in (own, space)):
        raise InputError(
            f"{where}: the atlas is in {own} space and the images are in {space}. Use an atlas "
            "in the images' space; if yours is, say so under its `space`."
        )
    if "MNI" in (own, space):
        return []
    return [
        f"The atlas was made for {own} and is laid on images in {space} without a warp, so "
        "borders may be off by a few millimetres."
    ]
