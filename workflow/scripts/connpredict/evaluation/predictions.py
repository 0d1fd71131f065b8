"""The table of all predictions, which can have millions of rows, and their scores by site."""

from collections.abc import Iterator, Mapping

import numpy as np

from connpredict.design.types import Design
from connpredict.evaluation.collect import Series
from connpredict.files import PathLike
from connpredict.training.keys import Key
from connpredict.training.scoring import r2_and_r
from connpredict.tsv import cell, open_table

SITE_COLUMNS = (*Key._fields, "site", "n_subjects", "r2", "r", "mae", "accuracy", "simulated")
FEWEST_AT_SITE = 5  # a score over fewer would come close to giving away their values


def write_predictions(path: PathLike, results: Mapping[Key, Series], design: Design) -> None:
    subjects = [_quoted(subject) for subject in design.subjects]
    header = [*Key._fields, "split", "subject", "observed", "predicted", "simulated"]
    with open_table(path) as out:
        out.write("\t".join(header) + "\n")
        for key, series in results.items():
            levels = [_quoted(level) for level in design.variables[key.target].levels]
            keys = "\t".join(_quoted(cell(part)) for part in key)
            lines = []
            for number, *values in zip(
                series.splits, series.observed, series.predicted, strict=True
            ):
                split = design.splits[number]
                start = f"{keys}\t{_quoted(split.name)}"
                observed, predicted = (_spelt(column, levels) for column in values)
                lines += [
                    f"{start}\t{subjects[row]}\t{seen}\t{guess}\t{design.simulated}\n"
                    for row, seen, guess in zip(split.test, observed, predicted, strict=True)
                ]
            out.write("".join(lines))


def site_rows(results: Mapping[Key, Series], design: Design) -> Iterator[list]:
    """Each site's own scores, over all its subjects' predictions in all splits."""
    if (sites := design.codes(design.site)) is None or design.site is None:
        return
    for key, series in results.items():
        rows = np.concatenate([design.splits[number].test for number in series.splits])
        observed, predicted = np.concatenate(series.observed), np.concatenate(series.predicted)
        for code, site in enumerate(design.variables[design.site].levels):
            here = sites[rows] == code
            if (count := len(np.unique(rows[here]))) < FEWEST_AT_SITE:
                continue
            seen, guess = observed[here], predicted[here]
            if design.variables[key.target].levels:
                scores = [None, None, None, float(np.mean(seen == guess))]
            else:
                scores = [*map(float, r2_and_r(seen, guess)), np.abs(seen - guess).mean(), None]
            yield [*key, site, count, *scores, design.simulated]


def _spelt(values: np.ndarray, levels: list[str]) -> list[str]:
    if levels:
        return [levels[code] for code in values.astype(int).tolist()]
    return [f"{value:.8g}" for value in values.tolist()]


def _quoted(text: str) -> str:
    needs_quotes = any(sign in text for sign in '\t\n\r"')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
