"""Figures, made small enough to travel inside the page."""

import base64
import io
import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from connpredict.figures.captions import CAPTIONS, Caption
from connpredict.figures.words import metric_name
from connpredict.files import PathLike

WIDEST = 1300
_VERSIONS = ["", "r2", "balanced_accuracy", "r", "accuracy"]
_FOLDED = ("r", "accuracy")  # the same figure in a second metric
_NAME = re.compile(r"(?P<kind>\w+)(?:-(?!page)(?P<version>\w+))?(?:-page(?P<page>\d+))?")


class Picture(NamedTuple):
    name: str
    label: str
    address: str
    width: int
    height: int


class Exhibit(NamedTuple):
    caption: Caption
    shown: list[Picture]
    folded: list[Picture]


def picture(path: PathLike, label: str) -> Picture:
    with Image.open(path) as file:
        image = file.convert("RGB")
    image.thumbnail((WIDEST, 16_000))  # WebP allows no more
    packed = io.BytesIO()
    image.save(packed, "WEBP", quality=80, method=2)
    address = f"data:image/webp;base64,{base64.b64encode(packed.getvalue()).decode()}"
    return Picture(Path(path).stem, label, address, *image.size)


def exhibits(folder: PathLike) -> dict[str, Exhibit]:
    """The folder's figures by kind."""
    found = []
    for path in Path(folder).glob("*.png"):
        if (name := _NAME.fullmatch(path.stem)) and name["kind"] in CAPTIONS:
            version, page = name["version"] or "", int(name["page"] or 1)
            found.append((_VERSIONS.index(version), page, name["kind"], version, path))
    by_kind = {kind: Exhibit(caption, [], []) for kind, caption in CAPTIONS.items()}
    for _, page, kind, version, path in sorted(found):
        own = by_kind[kind]
        label = ", ".join(filter(None, [metric_name(version), f"page {page}" * (page > 1)]))
        (own.folded if version in _FOLDED or page > 1 else own.shown).append(picture(path, label))
    return {kind: own for kind, own in by_kind.items() if own.shown or own.folded}
