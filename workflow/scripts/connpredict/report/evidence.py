"""What an analysis found for one target, around the result that the report leads with."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from connpredict.config.catalog import MODELS
from connpredict.config.feature_sets import FeatureSet
from connpredict.figures.tables import SETTING, hold, lead_rows
from connpredict.report.numbers import Row

_COMPARED = (*FeatureSet._fields, "model")


@dataclass(frozen=True)
class Evidence:
    about: Row  # of targets.tsv
    summary: pd.DataFrame  # the target's rows
    comparisons: pd.DataFrame

    @cached_property
    def lead_table(self) -> pd.DataFrame:
        return lead_rows(self.summary)

    @cached_property
    def lead(self) -> Row:
        return self.lead_table.iloc[0].to_dict()

    @cached_property
    def peers(self) -> dict[str, Row]:
        """Each model's result in the lead's setting."""
        return {row["model"]: row for row in hold(self.summary, SETTING).to_dict("records")}

    @property
    def is_class(self) -> bool:
        return self.about["kind"] == "class"

    @property
    def metric(self) -> str:
        return "balanced_accuracy" if self.is_class else "r2"

    @property
    def score_name(self) -> str:
        return "balanced accuracy" if self.is_class else "R²"

    @property
    def uses_scan(self) -> bool:
        return MODELS[self.lead["model"]].brain

    def compared(self, wanted: Row) -> pd.DataFrame:
        """The comparisons of the score that have these values."""
        table, wanted = self.comparisons, {**wanted, "metric": self.metric}
        return table[(table[list(wanted)] == list(wanted.values())).all(axis=1)]

    def against(self, other: Row) -> Row | None:
        """The paired comparison of the lead with another result, as the lead minus the other."""
        for first, second in ((self.lead, other), (other, self.lead)):
            wanted = {field: first[field] for field in (*SETTING, "model")}
            wanted |= {f"versus_{field}": second[field] for field in _COMPARED}
            if len(found := self.compared(wanted)):
                row = found.iloc[0].to_dict()
                return row if first is self.lead else _reversed(row)
        return None


def evidence_by_target(
    targets: pd.DataFrame, summary: pd.DataFrame, comparisons: pd.DataFrame
) -> list[Evidence]:
    return [
        Evidence(about, *(t[t["target"] == about["target"]] for t in (summary, comparisons)))
        for about in targets.to_dict("records")
    ]


def _reversed(row: Row) -> Row:
    return {
        "difference": -row["difference"],
        "difference_low": -row["difference_high"],
        "difference_high": -row["difference_low"],
        "p_less": row["p_greater"],
        "p_equivalent": row["p_equivalent"],
        "p_greater": row["p_less"],
    }
