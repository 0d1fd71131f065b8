"""Train on everyone who has the target, predict those who don't, and keep the stacked models."""

from collections.abc import Iterator, Mapping

import numpy as np

from connpredict.cohort.sources import Sources
from connpredict.config.analyses import analysis_bundles
from connpredict.config.catalog import MODELS
from connpredict.config.columns import check_test_size
from connpredict.config.feature_sets import FeatureSet
from connpredict.design.types import Design, Split
from connpredict.features.provider import Embedding, load_bundles
from connpredict.inputs.participants import Participants
from connpredict.jobs import log
from connpredict.models.stack import StackFit, fit_stack
from connpredict.numerics import fit_linear, side_signs
from connpredict.prediction.saved import SavedModel, describe_store
from connpredict.records import Settings
from connpredict.training.cases import Case, Poser
from connpredict.training.fitting import Fitted, fit_models, inputs_of, split_features
from connpredict.training.keys import Key
from connpredict.training.results import keys_of

NEW_COLUMNS = (*Key._fields, "subject", "predicted", "low", "high", "converged", "simulated")


class FinalTrainer:
    def __init__(
        self, design: Design, analysis: Settings, participants: Participants, settings: Settings
    ) -> None:
        self.design, self.analysis, self.participants = design, analysis, participants
        self.rows: list[Settings] = []
        self.model = SavedModel(settings)

    def train(self, sources: Sources, threads: int) -> None:
        design, analysis, seed = self.design, self.analysis, self.model.settings["seed"]
        self.model.stores = {"/".join(k): describe_store(c) for k, c in sources.cohorts.items()}
        poser = Poser(design, analysis, seed, threads)
        shared = analysis["tangent_reference"] == "cohort"
        wanted = analysis_bundles(analysis)
        for bundle in load_bundles(sources, design.subjects, wanted, shared, seed, threads):
            for split in design.final_splits:
                (case,) = poser.cases(split)
                self._train_case(split, case, bundle.embed(split.train, split.test))

    def _train_case(
        self, split: Split, case: Case, embeddings: Mapping[FeatureSet, Embedding]
    ) -> None:
        members, able = (
            split_features(self.design, split, case, embeddings),
            _can_predict(case, split),
        )
        for model in case.models:
            if MODELS[model].stacked:  # kept, even if there is nobody to predict now
                for name, own in inputs_of(model, members, self.analysis).items():
                    features = list(own.values())
                    fit = fit_stack(features, case.problem, MODELS[model].side)
                    fitted = Fitted(model, name, own, fit.predict(features, case.problem))
                    self.rows += self._predictions(split, case, fitted)
                    self._keep(split, case, fitted, fit, embeddings)
            elif model in able:
                for fitted in fit_models([model], case, members, self.analysis):
                    self.rows += self._predictions(split, case, fitted)

    def _predictions(self, split: Split, case: Case, fitted: Fitted) -> Iterator[Settings]:
        """In the target's own units: what the confounds predict is put back."""
        (key,), prediction = keys_of(split, case, fitted), fitted.prediction
        levels = self.design.variables[key.target].levels
        margin = np.nan if prediction.margins is None else prediction.margins[0]
        converged = prediction.details.get("converged")
        for row, value in zip(
            split.test, (prediction.values + case.confound_part)[:, 0], strict=True
        ):
            yield key._asdict() | {
                "subject": self.design.subjects[row],
                "predicted": levels[int(value)] if levels else value,
                "low": value - margin,
                "high": value + margin,
                "converged": None if converged is None else bool(converged[0]),
                "simulated": self.design.simulated,
            }

    def _keep(
        self,
        split: Split,
        case: Case,
        fitted: Fitted,
        fit: StackFit,
        embeddings: Mapping[FeatureSet, Embedding],
    ) -> None:
        (column,), train = case.columns, split.train
        target = self.design.targets[column.target]
        model, name, members, _ = fitted
        saved, uncentred = [], np.zeros((len(train), 1))
        pairs = zip(members.items(), fit.edge_weights(list(members.values())), strict=True)
        for (member, features), weights in pairs:
            table = features.table
            uncentred += table.values[features.rows[: len(train)]] @ weights + table.shift @ weights
            arrays = {"weights": weights[:, 0], "whitening": embeddings[member].whitening}
            saved.append(
                {"features": member} | {k: self.model.add_array(v) for k, v in arrays.items()}
            )

        # Centring and site removal are undone in the prediction, where they are a few numbers.
        terms, intercept = self._terms(case.nuisance, -uncentred, train)
        if target.confounds:
            values = self.design.variables[target.name].values[train, None]
            confound_terms, confound_intercept = self._terms(target.confounds, values, train)
            terms, intercept = terms + confound_terms, intercept + confound_intercept
        if MODELS[model].side:
            side = self.design.variables[target.sides[column.side]].values[train, None]
            slope = fit.side_slope * side_signs(case.problem.targets, side)
            terms.append(self._side_term(column.side, float(slope[0])))
        keys = {"target": target.name, "side_info": column.side, **name._asdict(), "model": model}
        self.model.predictors.append(
            {
                "keys": keys | {"n_train": len(train)},
                "intercept": intercept + float(fit.intercept[0]),
                "margin": float(fit.margin[0]),
                "converged": bool(fit.converged[0]),
                "members": saved,
                "terms": terms,
            }
        )

    def _terms(
        self, names: list[str], values: np.ndarray, train: list[int]
    ) -> tuple[list[Settings], float]:
        """The least-squares fit of `values` on the named variables, as terms and an intercept."""
        slopes, intercept = fit_linear(self.design.regressors(names)[train], values)
        terms: list[Settings] = []
        for name in names:
            variable = self.design.variables[name]
            own, slopes = np.split(slopes, [variable.regressors().shape[1]])
            if variable.levels:
                seen = np.unique(variable.values[train]).astype(int)
                terms.append(
                    {"column": name, "levels": {variable.levels[c]: own[c, 0] for c in seen}}
                )
            else:
                terms.append({"column": name, "slope": own[0, 0]})
        return terms, float(intercept[0, 0])

    def _side_term(self, column: str, slope: float) -> Settings:
        """Text keeps the ranks that it has here, whichever of its values another cohort has."""
        ranks = self.participants.ordered(column)
        values = self.participants.column(column)
        levels = {text: slope * ranks[s] for s, text in values.items() if isinstance(text, str)}
        return {"column": column} | (
            {"levels": dict(sorted(levels.items()))} if levels else {"slope": slope}
        )


def _can_predict(case: Case, split: Split) -> list[str]:
    models = [model for model in case.models if not MODELS[model].control]
    able = [model for model in models if len(split.test) >= MODELS[model].min_test]
    if split.test and (unable := [model for model in models if model not in able]):
        if "sml_stack" not in able:
            check_test_size(unable, len(split.test))
        log.warning("%d new subjects are too few for %s.", len(split.test), ", ".join(unable))
    return able
