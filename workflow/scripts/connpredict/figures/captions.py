"""The kinds of figure, in the report's order. A file is named KIND[-VERSION][-pageN]."""

from typing import NamedTuple


class Caption(NamedTuple):
    title: str
    text: str


_SCORES = (
    "Means over splits, with 95% intervals corrected for the overlap of splits. With side "
    "information, the last panel shows how strongly the predictions follow it: an unbiased model "
    "lies on the dashed line."
)
_MARKS = (
    "The marks say whether a score is most probably below (<), within 0.05 of (=) or above (>) "
    "that of all frames. An uncertain difference gets < or > by its sign, so they aren't tests."
)
_BINS = "Bin 1 holds the frames of highest co-fluctuation."

CAPTIONS = {
    "by_model": Caption("Scores by model", _SCORES),
    "by_sample_size": Caption("Scores by sample size", _SCORES),
    "by_atlas": Caption("Scores by atlas", _SCORES),
    "by_denoising": Caption("Scores by denoising strategy", _SCORES),
    "by_side_info": Caption("Scores by the strength of the side information", _SCORES),
    "bin_pairs": Caption(
        "Scores by pair of co-fluctuation bins",
        f"Means over splits: single bins on the diagonal, pairs below it, and all frames in the "
        f"upper right corner. Each panel has its own colour scale. {_BINS} {_MARKS}",
    ),
    "bins": Caption(
        "Scores by co-fluctuation bin",
        f"Means over splits, with bands of one standard deviation. {_BINS} {_MARKS}",
    ),
    "thresholds": Caption(
        "Scores by the share of frames kept",
        "Means over splits, with bands of one standard deviation, for the frames of highest or "
        "lowest co-fluctuation, or for as many random ones.",
    ),
    "within_site": Caption(
        "Pooled and within-site scores",
        "Within-site scores are taken after each site's mean is removed from the test subjects' "
        "targets and predictions. What is lost came from differences between sites. Lines are "
        "corrected 95% intervals.",
    ),
    "by_site": Caption(
        "Scores at each site",
        "Each site's score, over all predictions of its subjects, beside the mean over splits. "
        "Numbers of subjects are in brackets. Sites with very few are left out.",
    ),
    "pattern_matrix": Caption(
        "Edge patterns",
        "The Haufe-transformed pattern of each edge, averaged over splits. Regions are ordered by "
        "network, where the atlas names networks. Each panel has its own colour scale.",
    ),
    "pattern_brain": Caption(
        "The strongest edges of the patterns",
        "The edges with the largest Haufe-transformed patterns, seen from the side, from behind "
        "and from above. They are the largest, not the significant ones.",
    ),
    "fingerprints": Caption(
        "Fingerprints by frame selection",
        "Identification accuracy is the share of subjects whose best match is themselves. Iself "
        "and Iother are the mean correlations of connectomes within and between subjects, and "
        f"Idiff is 100 times their difference. {_BINS}",
    ),
    "coupling": Caption(
        "Structure–function coupling by frame selection",
        "The correlation of structural with functional edges, averaged over subjects. Bands run "
        f"from the lowest subject to the highest. {_BINS}",
    ),
    "runs": Caption(
        "Quality of the runs",
        "The runs that passed reading and denoising. Some may be excluded later, for dead regions.",
    ),
    "rss_motion": Caption(
        "Co-fluctuation against motion",
        "For each run that was used, the correlation over frames of co-fluctuation (RSS) with "
        "framewise displacement. Far from 0, selecting frames also selects for motion.",
    ),
    "qcfc": Caption(
        "Motion in the edges (QC-FC)",
        "For each edge, the correlation over subjects of its strength with mean motion. Without "
        "an effect of motion it is narrow and centred on 0.",
    ),
}
