"""The works that the methods cite."""

from typing import NamedTuple


class Reference(NamedTuple):
    authors: str
    year: int
    title: str
    source: str


REFERENCES = {
    "corani": Reference(
        "Corani and Benavoli",
        2015,
        "A Bayesian approach for comparing cross-validated algorithms on multiple data sets",
        "Machine Learning 100, 285–304. doi:10.1007/s10994-015-5486-z",
    ),
    "dosenbach": Reference(
        "Dosenbach et al.",
        2010,
        "Prediction of individual brain maturity using fMRI",
        "Science 329, 1358–1361. doi:10.1126/science.1194144",
    ),
    "finn": Reference(
        "Finn et al.",
        2015,
        "Functional connectome fingerprinting: identifying individuals using patterns of brain "
        "connectivity",
        "Nature Neuroscience 18, 1664–1671",
    ),
    "glasser": Reference(
        "Glasser et al.",
        2016,
        "A multi-modal parcellation of human cerebral cortex",
        "Nature 536, 171–178. doi:10.1038/nature18933",
    ),
    "haufe": Reference(
        "Haufe et al.",
        2014,
        "On the interpretation of weight vectors of linear models in multivariate neuroimaging",
        "NeuroImage 87, 96–110. doi:10.1016/j.neuroimage.2013.10.067",
    ),
    "joliot": Reference(
        "Joliot et al.",
        2015,
        "AICHA: An atlas of intrinsic connectivity of homotopic areas",
        "Journal of Neuroscience Methods 254, 46–59. doi:10.1016/j.jneumeth.2015.07.013",
    ),
    "ledoit": Reference(
        "Ledoit and Wolf",
        2004,
        "A well-conditioned estimator for large-dimensional covariance matrices",
        "Journal of Multivariate Analysis 88, 365–411. doi:10.1016/S0047-259X(03)00096-4",
    ),
    "lohmann": Reference(
        "Lohmann et al.",
        2023,
        "Improving the reliability of fMRI-based predictions of intelligence via semi-blind "
        "machine learning",
        "bioRxiv. doi:10.1101/2023.11.03.565485",
    ),
    "moelder": Reference(
        "Mölder et al.",
        2021,
        "Sustainable data analysis with Snakemake",
        "F1000Research 10, 33. doi:10.12688/f1000research.29032.2",
    ),
    "nadeau": Reference(
        "Nadeau and Bengio",
        2003,
        "Inference for the generalization error",
        "Machine Learning 52, 239–281. doi:10.1023/A:1024068626366",
    ),
    "sasse": Reference(
        "Sasse et al.",
        2023,
        "Intermediately synchronised brain states optimise trade-off between subject specificity "
        "and predictive capacity",
        "Communications Biology 6, 705. doi:10.1038/s42003-023-05073-w",
    ),
    "schaefer": Reference(
        "Schaefer et al.",
        2018,
        "Local-global parcellation of the human cerebral cortex from intrinsic functional "
        "connectivity MRI",
        "Cerebral Cortex 28, 3095–3114. doi:10.1093/cercor/bhx179",
    ),
    "seitzman": Reference(
        "Seitzman et al.",
        2020,
        "A set of functionally-defined brain regions with improved representation of the "
        "subcortex and cerebellum",
        "NeuroImage 206, 116290. doi:10.1016/j.neuroimage.2019.116290",
    ),
    "shen": Reference(
        "Shen et al.",
        2017,
        "Using connectome-based predictive modeling to predict individual behavior from brain "
        "connectivity",
        "Nature Protocols 12, 506–518. doi:10.1038/nprot.2016.178",
    ),
    "varoquaux": Reference(
        "Varoquaux et al.",
        2010,
        "Detection of brain functional-connectivity difference in post-stroke patients using "
        "group-level covariance modeling",
        "MICCAI 2010, 200–208. doi:10.1007/978-3-642-15705-9_25",
    ),
}


def cite(name: str) -> str:
    return f"({REFERENCES[name].authors} {REFERENCES[name].year})"


def cited_in(text: str) -> list[Reference]:
    return [reference for name, reference in REFERENCES.items() if cite(name) in text]
