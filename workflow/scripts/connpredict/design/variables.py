"""Turn the participants' columns into variables."""

from collections.abc import Mapping, Sequence

import numpy as np

from connpredict.config.columns import MOTION, column_of
from connpredict.design.types import Variable
from connpredict.errors import InputError, some_of
from connpredict.inputs.participants import Participants
from connpredict.numerics import noisy_copy
from connpredict.seeds import named_rng

MOST_CLASSES = 50


class Variables:
    """Reads each column when it is asked for, and collects it under the name that it returns."""

    def __init__(
        self, participants: Participants, subjects: Sequence[str], motion: Mapping[str, float]
    ) -> None:
        self.collected: dict[str, Variable] = {}
        self._participants, self._subjects = participants, subjects
        self._measured = motion if not participants.motion else {}

    def name_of(self, name: str) -> str:
        measured = name == MOTION and self._measured
        return name if measured else column_of(self._participants, name)

    def covariate(self, name: str) -> str:
        """Numbers stay numbers, except for the codes of sites and families."""
        name = self.name_of(name)
        if name in (self._participants.site, self._participants.family):
            return self._add(name, self._participants.labels(name))
        measured = name == MOTION and self._measured
        return self._add(name, self._measured if measured else self._participants.column(name))

    def motion(self) -> str | None:
        return self.covariate(MOTION) if self._measured or self._participants.motion else None

    def grouping(self, name: str | None) -> str | None:
        """Under a name of its own, because the same column may also be a numeric covariate."""
        return name and self._add(f"groups of {name}", self._participants.labels(name))

    def side(self, name: str) -> str:
        name = self.name_of(name)
        return self._add(f"side information {name}", self._participants.ordered(name))

    def target(self, name: str, as_classes: bool) -> str:
        """Two values, or text, make a class."""
        name = self.covariate(name)
        variable = self.collected[name]
        distinct = np.unique(variable.values[variable.known])
        if len(distinct) < 2:
            raise InputError(f"the target {name} doesn't vary among subjects with usable data.")
        if not variable.levels and (as_classes or len(distinct) == 2):
            codes = np.where(variable.known, np.searchsorted(distinct, variable.values), np.nan)
            variable = self.collected[name] = Variable(codes, [f"{v:.15g}" for v in distinct])
        if len(variable.levels) > MOST_CLASSES:
            raise InputError(
                f"the target {name} has {len(distinct)} classes ({some_of(variable.levels, 4)}), "
                f"and the limit is {MOST_CLASSES}. If it is a number, mend the column."
            )
        return name

    def simulated_side(self, target: str, sample: np.ndarray, level: float, seed: int) -> str:
        """Noise mixed with the target, to correlate with it at exactly `level` over the sample."""
        rng = named_rng(seed, "side information", target, level)
        values = np.full(len(self._subjects), np.nan)
        values[sample] = noisy_copy(self.collected[target].values[sample], level, rng)
        name = f"side information for {target} at {level}"
        self.collected[name] = Variable(values, [])
        return name

    def _add(self, name: str, given: Mapping[str, float | str]) -> str:
        if name not in self.collected:
            own = [given.get(subject, np.nan) for subject in self._subjects]
            levels = sorted({value for value in own if isinstance(value, str)})
            codes: dict[float | str, int] = {level: code for code, level in enumerate(levels)}
            self.collected[name] = Variable(np.array([codes.get(v, v) for v in own], float), levels)
        return name
