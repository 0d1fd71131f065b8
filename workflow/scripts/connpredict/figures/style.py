"""One look for all figures. Colours are Okabe and Ito's and Paul Tol's, backed by shapes."""

from typing import Any, NamedTuple

from matplotlib.lines import Line2D

INK, GREY, FAINT = "#1d2733", "#66707c", "#e6e9ed"
BLUE, RED, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
SEQUENTIAL, DIVERGING = "viridis", "RdBu_r"
DASHED: dict[str, Any] = {"color": INK, "linestyle": (0, (4, 2)), "linewidth": 0.7}


class Look(NamedTuple):
    color: str
    marker: str


_MODEL_LOOKS = {
    "side_only": Look("#000000", "s"),
    "confounds_only": Look("#8c8c8c", "s"),
    "bml_el": Look(BLUE, "o"),
    "average": Look("#999933", "P"),
    "sml_el_uncontrolled": Look("#882255", "X"),
    "sml_el": Look(RED, "o"),
    "sml_el_shuffled": Look("#b9a18f", "X"),
    "bml_rr": Look("#56b4e9", "^"),
    "sml_rr": Look(ORANGE, "^"),
    "krr": Look("#332288", "v"),
    "cpm": Look("#117733", "p"),
    "ridge_classifier": Look("#44aa99", "v"),
    "svc_linear": Look("#cc6677", "<"),
    "svc_rbf": Look("#aa4499", ">"),
    "bml_stack": Look(GREEN, "D"),
    "sml_stack": Look("#cc79a7", "D"),
}


def look_of(model: str) -> Look:
    return _MODEL_LOOKS.get(model, Look(GREY, "h"))


def key(label: str, **line: Any) -> Line2D:
    """An entry of a legend."""
    return Line2D([], [], label=label, **line)


def settings(font: str, dpi: int, font_size: float) -> dict[Any, Any]:
    """For matplotlib, with lines and markers in proportion to the text."""
    scale = font_size / 8
    return {
        "savefig.dpi": dpi,
        "font.family": font,
        "font.size": font_size,
        "text.parse_math": False,  # a $ in a column's name is a $
        "pdf.fonttype": 42,  # journals ask for TrueType
        "lines.linewidth": 1.1 * scale,
        "lines.markersize": 3.8 * scale,
        "axes.linewidth": 0.6 * scale,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.titlelocation": "left",
        "axes.titlesize": font_size,
        "axes.titley": 1.0,  # fixed, so that matplotlib needn't measure anything
        "axes.titlepad": 4 * scale,
        "axes.formatter.useoffset": False,
        "grid.color": FAINT,
        "grid.linewidth": 0.6 * scale,
        "legend.frameon": False,
        **dict.fromkeys(["text.color", "axes.labelcolor"], INK),
        **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], GREY),
        **dict.fromkeys(["xtick.labelcolor", "ytick.labelcolor"], INK),
        **dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], font_size * 0.875),
        **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 2.5 * scale),
        **dict.fromkeys(["xtick.major.pad", "ytick.major.pad"], 2 * scale),
        **dict.fromkeys(["xtick.major.width", "ytick.major.width"], 0.6 * scale),
    }
