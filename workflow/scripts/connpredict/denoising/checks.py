"""The reasons for which a run is left out before or after denoising."""

from connpredict.denoising.filters import Butterworth, butterworth
from connpredict.errors import InputError
from connpredict.images.stored import RawRun
from connpredict.records import Settings

PLAUSIBLE_TR = (0.05, 10.0)  # seconds
FEWEST_FRAMES = 4  # for a cubic spline


def band_of(raw: RawRun, strategy: Settings) -> tuple[Butterworth | None, float]:
    """The strategy's filter at the run's TR, and the share of all frequencies that it passes."""
    high_pass, low_pass = strategy["high_pass"], strategy["low_pass"]
    if not high_pass and not low_pass:
        return None, 1.0
    tr = strategy.get("tr") or _trusted_tr(raw)
    nyquist = 0.5 / tr
    if (edge := low_pass or high_pass) >= nyquist:
        raise InputError(
            f"A TR of {tr:g} s holds frequencies below {nyquist:.3g} Hz, so it can't be filtered "
            f"at {edge:g} Hz. Lower that frequency, or remove it."
        )
    share = ((low_pass or nyquist) - (high_pass or 0)) / nyquist
    return butterworth(tr, high_pass, low_pass), share


def check_run(measured: dict[str, float], quality: Settings) -> None:
    """Refuse a run on coverage, on motion, or on what censoring and regression leave of it."""
    if measured["coverage_mean"] < quality["min_coverage"]:
        raise InputError(
            f"The image has signal in only {measured['coverage_mean']:.0%} of the atlas, and "
            f"`min_coverage` is {quality['min_coverage']:.0%}. Check in the overlay that the two "
            "are in the same space."
        )
    if quality["max_motion"] is not None and measured.get("motion", 0) > quality["max_motion"]:
        raise InputError(
            f"Mean framewise displacement is {measured['motion']:.3g} mm, and `max_motion` is "
            f"{quality['max_motion']:g} mm."
        )
    kept, total = measured["frames_kept"], measured["frames_total"]
    freedom = measured["degrees_of_freedom"]
    shortfalls = {
        "min_frames": kept < max(quality["min_frames"], FEWEST_FRAMES),
        "min_kept": kept < quality["min_kept"] * total,
        "min_degrees_of_freedom": freedom < quality["min_degrees_of_freedom"],
    }
    for key, short in shortfalls.items():
        if short:
            raise InputError(
                f"Denoising leaves {kept} of {total} frames and {freedom:.0f} degrees of freedom, "
                f"and `{key}` is {quality[key]:g}. Choose a milder strategy, or lower that "
                "threshold under `quality`."
            )


def _trusted_tr(raw: RawRun) -> float:
    mend = "Filtering needs the true one: set `tr` under bold, in seconds."
    if raw.tr is None:
        raise InputError(f"Neither a sidecar nor the header gives the TR. {mend}")
    # Many programs write 1 where they don't know.
    unset = raw.tr == 1 and raw.tr_source == "header"
    if unset or not PLAUSIBLE_TR[0] <= raw.tr <= PLAUSIBLE_TR[1]:
        doubt = "may be a placeholder" if unset else "is implausible"
        raise InputError(f"The {raw.tr_source}'s TR of {raw.tr:g} s {doubt}. {mend}")
    return raw.tr
