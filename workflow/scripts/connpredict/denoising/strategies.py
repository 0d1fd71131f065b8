"""The named ways to denoise, and a user's own. Standard library only."""

from connpredict.errors import InputError, suggest
from connpredict.images.confound_names import GLOBAL, MOTION, TISSUES
from connpredict.records import Settings

ALL_TERMS = ["derivative", "square", "derivative_square"]
SCRUBBING = {"framewise_displacement": 0.5, "std_dvars": 1.5}

PLAIN: Settings = {
    "drop_first": 0,
    "drop_last": 0,
    "detrend": True,
    "high_pass": None,
    "low_pass": None,
    "confounds": [],
    "expand": [],
    "columns": [],
    "compcor": 0,
    "censor": {},
    "spikes": {},
}

# fMRIPrep finds its components after removing its cosines, so these take the filter's place.
_COMPCOR = {"confounds": MOTION, "expand": ["derivative"], "compcor": 5, "columns": ["cosine*"]}
_SASSE = {
    "high_pass": 0.008,
    "low_pass": 0.08,
    "expand": ["derivative", "square"],
    "spikes": {"rmsd": 0.25},
}
_USUAL: dict[str, Settings] = {
    "6p": {"high_pass": 0.01, "confounds": MOTION},
    "9p": {"high_pass": 0.01, "confounds": MOTION + TISSUES + GLOBAL},
    "24p": {"high_pass": 0.01, "confounds": MOTION, "expand": ALL_TERMS},
    "24p_gsr": {"high_pass": 0.01, "confounds": MOTION + GLOBAL, "expand": ALL_TERMS},
    "32p": {"high_pass": 0.01, "confounds": MOTION + TISSUES, "expand": ALL_TERMS},
    "36p": {"high_pass": 0.01, "confounds": MOTION + TISSUES + GLOBAL, "expand": ALL_TERMS},
    "acompcor": _COMPCOR,
    "acompcor_gsr": _COMPCOR | {"columns": ["cosine*", *GLOBAL]},
}
STRATEGIES: dict[str, Settings] = {
    "none": {"detrend": False},
    "detrend": {},
    "lohmann": {"high_pass": 0.01},
    "sasse": _SASSE | {"confounds": TISSUES + GLOBAL},
    "sasse_nogsr": _SASSE | {"confounds": TISSUES},
    **_USUAL,
    **{f"{name}_scrub": usual | {"censor": SCRUBBING} for name, usual in _USUAL.items()},
}


def resolve_strategy(name: str, given: str | Settings) -> Settings:
    """Every key of a strategy: the user's, else those of its `base`, else the plain ones."""
    own = {"base": given} if isinstance(given, str) else dict(given)
    base = own.pop("base", "detrend")
    if base not in STRATEGIES:
        raise InputError(
            f"bold: denoise: no strategy is named '{base}'. {suggest(base, STRATEGIES)}"
        )
    strategy = PLAIN | STRATEGIES[base] | own
    low, high = strategy["high_pass"], strategy["low_pass"]
    if low and high and low >= high:
        raise InputError(
            f"bold: denoise: {name}: nothing passes between high_pass {low} Hz and low_pass "
            f"{high} Hz. The high-pass is the lower frequency."
        )
    return strategy
