"""Atlases as the config names them, and what is said of their regions."""

import numpy as np
import pytest
from nilearn import datasets

from connpredict.errors import InputError
from connpredict.images.atlases.coordinates import write_coordinates
from connpredict.images.atlases.named import DOWNLOADS, NAMES, PUBLISHED
from connpredict.images.regions import describe_atlas, describe_regions
from images.synthetic import blocks, resolved, save


def described(**spec):
    return describe_atlas(spec | {"notes": []})


@pytest.mark.parametrize(
    ("block", "file", "note"),
    [
        ({"hcp": "x"}, "200Parcels_17Networks_order_FSLMNI152_2mm.nii.gz", None),
        ({"fmriprep": "x"}, "2009cAsym_res-02_atlas-Schaefer2018_desc-200Parcels", None),
        ({"files": "{subject}.dtseries.nii"}, "200Parcels_17Networks_order.dlabel.nii", None),
        ({"files": "{subject}_space-MNI152NLin2009cAsym_bold.nii"}, "2009cAsym", None),
        ({"files": "{subject}.nii"}, "FSLMNI152", "don't state theirs"),
        ({"fmriprep": "x", "atlases": "aicha384"}, "AICHA", "made for MNI152NLin6Asym"),
        ({"hcp": "x", "atlases": {"a": {"labels": "space-MNI152NLin6_a.nii"}}}, "_a.nii", None),
        ({"hcp": "x", "atlases": {"a": {"labels": "tpl-MNI152Lin_a.nii"}}}, "_a.nii", "a warp"),
    ],
)
def test_an_atlas_follows_the_images_space_or_says_that_it_cannot(block, file, note):
    (spec,) = resolved(**block)["atlases"].values()
    assert file in spec["labels"]
    assert [note in sentence for sentence in spec["notes"]] == ([True] if note else [])


@pytest.mark.parametrize(
    ("block", "mend"),
    [
        ({"atlases": "shaefer200"}, "Did you mean 'schaefer200'"),
        ({"atlases": {"../a": "schaefer200"}}, "can't be a name"),
        ({"atlases": {"a": {"labels": "a.nii", "maps": "b.nii"}}}, "exactly one of labels"),
        ({"atlases": {"a": {"labels": "a.nii", "radius": 4}}}, "`radius` doesn't go with"),
        ({"atlases": "aicha384", "space": "fsLR"}, "CIFTI runs need"),
        ({"space": "fsLR", "smoothing": 4}, "can't be smoothed"),
        ({"space": "T1w"}, "own space"),
        ({"space": "MNIPediatricAsym"}, "atlas in the images' space"),
        ({"hcp": "y"}, "exactly one of fmriprep"),
        ({"mask": "m.nii"}, "goes with `files`"),
        ({"denoise": "36P"}, "Did you mean '36p'"),
        ({"denoise": {"a": {"high_pass": 0.1, "low_pass": 0.01}}}, "nothing passes"),
        ({"tr": 2000}, "maximum"),
    ],
)
def test_config_faults(block, mend):
    with pytest.raises(InputError, match=mend):
        resolved(fmriprep="x", **block)


def test_every_named_file_has_one_download():
    atlases = resolved(fmriprep="x", atlases=list(NAMES))["atlases"]
    files = [atlases[name][key] for name in PUBLISHED for key in ("labels", "names")]
    assert {file.rpartition("/")[2] for file in files} <= DOWNLOADS.keys()
    assert len(DOWNLOADS) == sum(1 + len(atlas.images) for atlas in PUBLISHED.values())


def test_published_coordinates_keep_their_order_and_radii(tmp_path):
    for name, count in (("dosenbach160", 160), ("seitzman300", 300)):
        write_coordinates(name, tmp_path / name)
        regions = described(spheres=tmp_path / name)["regions"]
        assert len(regions) == count
    published = datasets.fetch_coords_seitzman_2018(ordered_regions=False)
    assert [region["position"] for region in regions] == published.rois.to_numpy().tolist()
    assert [region["network"] for region in regions] == list(published.networks)
    own, uniform = (described(spheres=tmp_path / name, radius=mm)["digest"] for mm in (None, 5))
    assert own != uniform
    assert describe_regions(tmp_path / "dosenbach160")[0]["name"] == "vmPFC 1"


@pytest.mark.parametrize(
    ("image", "names", "first", "network", "side"),
    [
        ("AICHAJ*", "AICHA.csv", "L_Superior_Frontal_Gyrus_1", "", -1),
        ("*Glasser*.gz", "atlas-Glasser_dseg.tsv", "Right_V1", "visual", 1),
        ("*200P*.gz", "*200P*.tsv", "17Networks_LH_VisCent_ExStr_1", "VisCent", -1),
    ],
)
def test_real_names(real_data, image, names, first, network, side):
    (image,), (names,) = ((real_data / "atlases").glob(pattern) for pattern in (image, names))
    region = described(labels=image, names=names)["regions"][0]
    assert (region["label"], region["name"], region["network"]) == ("1", first, network)
    assert np.sign(region["position"][0]) == side


@pytest.mark.parametrize(
    "table",
    [
        "index\tlabel\tnetwork\n40\td\tx\n10\tc\tx\n3\tb\ty\n2\ta\ty\n0\tnone\tn/a\n",
        "Name;Label\r\na;2\r\nb;3\r\nc;10\r\nd;40\r\n",
        "# a lookup table\n2  a  1 2 3 0\n3  b  1 2 3 0\n10 c  1 2 3 0\n40 d  1 2 3 0\n",
        "name\na\nb\nc\nd\n",
    ],
)
def test_names_meet_regions_by_label(tmp_path, table):
    (tmp_path / "names").write_text(table)
    regions = described(labels=save(tmp_path / "a.nii", blocks()), names=tmp_path / "names")
    pairs = [(region["label"], region["name"]) for region in regions["regions"]]
    assert pairs == [("2", "a"), ("3", "b"), ("10", "c"), ("40", "d")]
    assert regions["regions"][0]["position"] == [4.5, 4.5, 7.5]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("index,name\n0,a\n1,b\n2,c\n3,d\n", "no row for the labels 10, 40"),
        ("name\nbackground\na\nb\nc\nd\n", "5 rows for 4 regions"),
        ("index,name\n2,a\n2,b\n", "label 2 2 times"),
        ("1,2,3\n4,5,6\n", "no header"),
    ],
)
def test_names_that_could_shift_are_refused(tmp_path, table, cause):
    (tmp_path / "names").write_text(table)
    with pytest.raises(InputError, match=cause):
        described(labels=save(tmp_path / "a.nii", blocks()), names=tmp_path / "names")


def test_the_digest_follows_the_content_not_the_file(tmp_path):
    moved = blocks()
    moved[0, 0, 0] = 3
    files = {"a.nii": blocks(), "b.nii.gz": blocks().astype(float), "c.nii": moved}
    a, b, c = (described(labels=save(tmp_path / name, it))["digest"] for name, it in files.items())
    assert a == b != c
