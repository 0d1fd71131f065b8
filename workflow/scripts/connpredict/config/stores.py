"""The settings of one stacked cohort."""

from connpredict.records import Settings


def store_settings(dataset: Settings, atlas: str, denoise: str) -> Settings:
    """`origin` is what a saved model remembers of how its training data were made."""
    origin = {
        "source": dataset["source"],
        "atlas": atlas,
        "preprocessing": dataset.get("preprocessing"),
    }
    if bold := dataset.get("bold"):
        strategy = {key: value for key, value in bold["denoise"][denoise].items() if key != "tr"}
        origin["denoising"] = strategy | {"smoothing": bold.get("smoothing") or 0}
    return {
        "atlas": atlas,
        "origin": origin,
        "precomputed": dataset["source"] == "connectomes",
        "dead_region_share": dataset["dead_region_share"],
        "allow_missing": dataset["allow_missing"],
    }
