"""Predict traits from fMRI connectomes."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that planning and small jobs import only what they need.
_MODULES = {
    "BlindEnsemble": "models.estimators",
    "BlindStack": "models.estimators",
    "SemiBlindEnsemble": "models.estimators",
    "SemiBlindStack": "models.estimators",
    "cofluctuation": "features.api",
    "connectome": "features.api",
    "extract_timeseries": "images.api",
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
