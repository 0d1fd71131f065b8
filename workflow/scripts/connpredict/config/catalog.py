"""The models, and what planning needs to know of each without importing it."""

from typing import NamedTuple


class ModelEntry(NamedTuple):
    function: str  # as module:function, in the folder `models`
    kinds: tuple[str, ...] = ("number",)  # of target
    side: bool = False  # needs side information
    brain: bool = True  # reads the connectome
    stacked: bool = False  # takes several feature sets
    min_test: int = 1
    control: bool = False  # shows what another model scores by chance, and predicts nobody
    cost: float = 0.001  # rough seconds for one more target, at 300 training subjects


# Correlations over fewer test subjects are too noisy to weigh edges or to steer the bias.
BATCH = 30
CLASS = ("class",)
SHUFFLED = "sml_el_shuffled"

MODELS = {
    "side_only": ModelEntry("baselines:side_only", side=True, brain=False),
    "confounds_only": ModelEntry("baselines:confounds_only", ("number", "class"), brain=False),
    "bml_el": ModelEntry("ensembles:bml_el", cost=0.4),
    "average": ModelEntry("ensembles:average", side=True, cost=0.1),
    "sml_el_uncontrolled": ModelEntry(
        "ensembles:sml_el_uncontrolled", side=True, min_test=BATCH, cost=0.4
    ),
    "sml_el": ModelEntry("ensembles:sml_el", side=True, min_test=BATCH, cost=0.6),
    SHUFFLED: ModelEntry(
        "ensembles:sml_el_shuffled", side=True, min_test=BATCH, control=True, cost=0.6
    ),
    "bml_rr": ModelEntry("ridge:bml_rr"),
    "sml_rr": ModelEntry("ridge:sml_rr", side=True, min_test=BATCH, cost=0.1),
    "krr": ModelEntry("ridge:krr"),
    "cpm": ModelEntry("cpm:cpm"),
    "ridge_classifier": ModelEntry("classifiers:ridge_classifier", CLASS, cost=0.03),
    "svc_linear": ModelEntry("classifiers:svc_linear", CLASS, cost=0.1),
    "svc_rbf": ModelEntry("classifiers:svc_rbf", CLASS, cost=0.1),
    "bml_stack": ModelEntry("stack:bml_stack", stacked=True),
    "sml_stack": ModelEntry("stack:sml_stack", side=True, stacked=True),
}
# Those whose scores say something about the scan.
BRAIN_MODELS = [name for name, entry in MODELS.items() if entry.brain and not entry.control]
