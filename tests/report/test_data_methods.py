from pathlib import Path

import pytest

from connpredict.config.bold import resolve_bold
from connpredict.images.atlases.named import COORDINATES, PUBLISHED
from connpredict.report.data_methods import data_methods
from connpredict.report.references import cited_in


def authors_cited(atlases):
    bold = resolve_bold({"fmriprep": "data", "smoothing": 0, "atlases": atlases}, Path("study"))
    settings = {"source": "bold", "bold": bold, "participants": {}, "dead_region_share": 0.05}
    works = cited_in(" ".join(data_methods(settings)))
    return {work.authors.split()[0].lower() for work in works} - {"mölder"}


@pytest.mark.parametrize("name", [*PUBLISHED, *COORDINATES])
def test_a_published_atlas_is_cited_under_any_name(name):
    author = "joliot" if name == "aicha384" else name.rstrip("0123456789")
    assert authors_cited([name]) == authors_cited({"mine": name}) == {author}


def test_an_atlas_of_ones_own_is_not_cited_for_its_name():
    assert authors_cited({"schaefer200": {"labels": "mine.nii.gz"}, "ica": "ica100"}) == set()
