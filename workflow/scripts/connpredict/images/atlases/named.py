"""The atlases that have a name, and where their files come from. Standard library only."""

from typing import NamedTuple

from connpredict.records import Settings

FOLDER = "resources/atlases"
FSL, ICBM, SURFACE = "MNI152NLin6Asym", "MNI152NLin2009cAsym", "fsLR"

GITHUB = "https://raw.githubusercontent.com"
CBIG = (
    f"{GITHUB}/ThomasYeoLab/CBIG/v0.14.3-Update_Yeo2011_Schaefer2018_labelname"
    "/stable_projects/brain_parcellation/Schaefer2018_LocalGlobal/Parcellations"
)
TEMPLATEFLOW = f"https://templateflow.s3.amazonaws.com/tpl-{ICBM}/tpl-{ICBM}"
GLASSER = (
    f"{GITHUB}/PennLINC/xcp_d/5e198ae6078f158b03b56419b9591855f2e9b7c5"
    "/xcp_d/data/atlases/atlas-Glasser/atlas-Glasser"
)
NEUROPARC = f"{GITHUB}/neurodata/neuroparc/master/atlases/label/Human"


class Download(NamedTuple):
    url: str
    sha256: str | None = None

    @property
    def file(self) -> str:
        return self.url.rpartition("/")[2]


class Published(NamedTuple):
    names: Download
    images: dict[str, Download]  # by space; the first stands in for other volume spaces


def _schaefer(regions: int) -> Published:
    # TemplateFlow's names predate the authors' correction. Up to 400 regions, the order stayed.
    stem = f"Schaefer2018_{regions}Parcels_17Networks_order"
    warped = f"res-02_atlas-Schaefer2018_desc-{regions}Parcels17Networks_dseg.nii.gz"
    images = {
        FSL: Download(f"{CBIG}/MNI/{stem}_FSLMNI152_2mm.nii.gz"),
        ICBM: Download(f"{TEMPLATEFLOW}_{warped}"),
        SURFACE: Download(f"{CBIG}/HCP/fslr32k/cifti/{stem}.dlabel.nii"),
    }
    return Published(Download(f"{CBIG}/MNI/{stem}.txt"), images)


PUBLISHED = {
    **{f"schaefer{regions}": _schaefer(regions) for regions in (100, 200, 300, 400)},
    "glasser360": Published(
        Download(f"{GLASSER}_dseg.tsv"),
        {
            FSL: Download(f"{GLASSER}_space-{FSL}_res-01_dseg.nii.gz"),
            SURFACE: Download(f"{GLASSER}_space-{SURFACE}_den-32k_dseg.dlabel.nii"),
        },
    ),
    "aicha384": Published(
        Download(
            f"{NEUROPARC}/Anatomical-labels-csv/AICHA.csv",
            "fb9201cf5c48c33da18bbe65c34f1507456058b9c014caedd733974da2da01b4",
        ),
        {
            FSL: Download(
                f"{NEUROPARC}/AICHAJoliot2015_space-MNI152NLin6_res-2x2x2.nii.gz",
                "eab74ac77ff91921eec59fd4a346b5af31b383e135b95dd96753fd835d20f587",
            )
        },
    ),
}
DOWNLOADS = {
    download.file: download
    for atlas in PUBLISHED.values()
    for download in (atlas.names, *atlas.images.values())
}
COORDINATES = ("dosenbach160", "seitzman300")  # nilearn ships these
LEARNT = {"ica100": "ica", "dl100": "dictionary"}
NAMES = (*PUBLISHED, *COORDINATES, *LEARNT)


def named_atlas(name: str, space: str | None) -> Settings:
    """The definition that suits images in `space` best."""
    if name in LEARNT:
        return {"learn": LEARNT[name], "components": 100}
    if name in COORDINATES:
        return {"spheres": f"{FOLDER}/{name}.tsv", "space": "MNI"}
    names, images = PUBLISHED[name]
    own = space if space in images else next(iter(images))
    return {
        "labels": f"{FOLDER}/{images[own].file}",
        "names": f"{FOLDER}/{names.file}",
        "space": own,
    }
