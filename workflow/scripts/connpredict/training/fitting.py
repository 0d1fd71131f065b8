"""Run the models of a case on the feature sets of a split."""

from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from connpredict.config.catalog import MODELS
from connpredict.config.feature_sets import FeatureSet, stack_name
from connpredict.design.types import Design, Split
from connpredict.features.edges import SplitFeatures
from connpredict.features.provider import Embedding
from connpredict.models.problem import Prediction
from connpredict.records import Settings
from connpredict.training.cases import Case

Members = dict[FeatureSet, SplitFeatures]


class Fitted(NamedTuple):
    model: str
    name: FeatureSet  # as reported: the one member, or the stack
    members: Members
    prediction: Prediction


def split_features(
    design: Design, split: Split, case: Case, embeddings: Mapping[FeatureSet, Embedding]
) -> Members:
    nuisance = design.regressors(case.nuisance)[split.train + split.test]
    return {
        member: SplitFeatures(embedding.table, embedding.rows, len(split.train), nuisance)
        for member, embedding in embeddings.items()
    }


def stacks(members: Members, analysis: Settings) -> dict[FeatureSet, Members]:
    grouped: dict[FeatureSet, Members] = {}
    for member, features in members.items():
        grouped.setdefault(stack_name(member, analysis["stack"]), {})[member] = features
    return grouped


def fit_models(
    models: Collection[str], case: Case, members: Members, analysis: Settings
) -> Iterator[Fitted]:
    for model in models:
        if MODELS[model].stacked:
            for name, own in stacks(members, analysis).items():
                yield Fitted(model, name, own, _predict(model, list(own.values()), case))
        else:
            for name, features in members.items():
                yield Fitted(model, name, {name: features}, _predict(model, features, case))


def _predict(model: str, features: Any, case: Case) -> Prediction:
    module, function = MODELS[model].function.split(":")
    predict = getattr(import_module(f"connpredict.models.{module}"), function)
    if MODELS[model].side:
        return predict(features, case.problem)
    values, details, margins = predict(features, case.blind)
    spread = case.from_blind
    details = {key: detail[spread] for key, detail in details.items()}
    return Prediction(values[:, spread], details, None if margins is None else margins[spread])
