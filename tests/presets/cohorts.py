"""Tiny simulated cohorts under the real cohorts' file names and column headers.

Nothing here is read from a preset, so that a slip in one shows as a missing file or column.
"""

import csv
import json
from pathlib import Path

import numpy as np
import pandas as pd

from connpredict.images.atlases.named import FSL, ICBM, named_atlas
from images.synthetic import SHAPE, SPACE, confound_table, save, write_table

AOMIC_SCORES = ["IST_fluid", "IST_memory", "IST_crystallised", "IST_intelligence_total"]
HCP_SCORES = [
    *("PicSeq_Unadj", "CardSort_Unadj", "Flanker_Unadj", "PMAT24_A_CR", "ReadEng_Unadj"),
    *("PicVocab_Unadj", "ProcSpeed_Unadj", "DDisc_AUC_40K", "VSPLOT_TC", "SCPT_SEN", "SCPT_SPEC"),
    *("IWRD_TOT", "ListSort_Unadj", "CogTotalComp_AgeAdj", "FS_BrainSeg_Vol", "WM_Task_Acc"),
    *("Emotion_Task_Face_Acc", "Language_Task_Story_Avg_Difficulty_Level", "Relational_Task_Acc"),
    *("Language_Task_Math_Avg_Difficulty_Level", "Social_Task_Perc_Random", "Social_Task_Perc_TOM"),
    *("NEOFAC_A", "NEOFAC_O", "NEOFAC_C", "NEOFAC_N", "NEOFAC_E"),
]
NDA_SCORES = {
    "cogcomp01": ["nih_fluidcogcomp_unadjusted", "nih_crycogcomp_unadjusted"],
    "dccs01": ["nih_dccs_unadjusted"],
    "tpvt01": ["tpvt_uss"],
}
ABIDE_TABLE = "fcp-indi/data/Projects/ABIDE_Initiative/Phenotypic_V1_0b_preprocessed1.csv"
ABIDE_SERIES = (
    "fcp-indi/data/Projects/ABIDE_Initiative/Outputs/dparsf/filt_noglobal/rois_dosenbach160/"
    "{}_rois_dosenbach160.1D"
)
REGIONS = 8
HCP_SHAPE = (4, 4, 3)


def scores(rng, columns, count):
    return {column: rng.normal(100, 12, count).round(1) for column in columns}


def octants(shape):
    x, y, z = np.indices(shape) >= np.reshape(shape, (3, 1, 1, 1)) // 2
    return (1 + x + 2 * y + 4 * z).astype(np.int16)


def bold(rng, shape, frames):
    """Noise, and a signal of its own in each octant."""
    regional = rng.normal(0, 20, (REGIONS + 1, frames))[octants(shape)]
    return (1000 + regional + rng.normal(0, 20, (*shape, frames))).astype(np.int16)


def place_atlases(folder):
    """Small stand-ins, where a user without a network would put the real files."""
    wanted = [(name, ICBM, SHAPE) for name in ("schaefer200", "glasser360", "aicha384")]
    wanted += [(f"schaefer{size}", FSL, HCP_SHAPE) for size in (200, 300, 400)]
    names = "".join(f"{label}\tarea_{label}\n" for label in range(1, REGIONS + 1))
    for name, space, shape in wanted:
        atlas = named_atlas(name, space)
        save(folder / atlas["labels"], octants(shape))
        (folder / atlas["names"]).write_text(names)
    centres = [(x, y, z) for x in (6, 15) for y in (6, 18) for z in (3, 12)]
    spheres = pd.DataFrame(centres, columns=list("xyz"))
    write_table(folder / named_atlas("seitzman300", ICBM)["spheres"], spheres)


def aomic(root, count=46):
    """The first subject has no scan, the second no scores, the third no BMI; the fourth fidgets."""
    rng = np.random.default_rng(1)
    table = pd.DataFrame(
        {
            "participant_id": [f"sub-{number:04}" for number in range(1, count + 1)],
            "age": rng.integers(80, 104, count) / 4,
            "sex": np.resize(["female", "male"], count),
            "handedness": "right",
            "BMI": rng.integers(18, 35, count),
            "education_level": np.resize(["low", "high", "medium", "high"], count),
            **scores(rng, AOMIC_SCORES, count),
        }
    )
    table.loc[1, AOMIC_SCORES], table.loc[2, "BMI"] = np.nan, 0
    for row, subject in table.participant_id[1:].items():
        stem = root / f"derivatives/fmriprep/{subject}/func/{subject}_task-moviewatching"
        save(Path(f"{stem}_{SPACE}_desc-preproc_bold.nii.gz"), bold(rng, SHAPE, 60), tr=2.2)
        save(Path(f"{stem}_{SPACE}_desc-brain_mask.nii.gz"), np.ones(SHAPE, np.uint8))
        Path(f"{stem}_{SPACE}_desc-preproc_bold.json").write_text(
            json.dumps({"RepetitionTime": 2.2})
        )
        Path(f"{stem}_space-T1w_desc-preproc_bold.nii.gz").touch()
        confounds = confound_table(60, row)
        confounds["framewise_displacement"] += row == 3
        write_table(Path(f"{stem}_desc-confounds_regressors.tsv"), confounds)
    write_table(root / "participants.tsv", table)
    return table


def abide(root, count=50):
    """As the server holds it. The first subject has no file, the second is a patient, and the
    third has no FIQ."""
    rng = np.random.default_rng(2)
    numbers, sites = np.arange(count) + 50001, np.resize(["Pitt", "Yale"], count)
    table = pd.DataFrame(
        {
            "SUB_ID": numbers,
            "subject": numbers,
            "SITE_ID": np.char.upper(sites),
            "FILE_ID": [f"{site}_{number:07}" for site, number in zip(sites, numbers, strict=True)],
            "DX_GROUP": 2,
            "AGE_AT_SCAN": rng.uniform(7, 40, count).round(2),
            "SEX": np.resize([1, 1, 2], count),
            "FIQ": rng.integers(80, 140, count),
            "func_mean_fd": rng.uniform(0.02, 0.3, count),
        }
    )
    table.loc[0, "FILE_ID"], table.loc[1, "DX_GROUP"] = "no_filename", 1
    table.loc[2, "FIQ"] = -9999
    header = "\t".join(f"#{label}" for label in [*range(1, REGIONS + 1), 223])
    (root / ABIDE_SERIES).parent.mkdir(parents=True)
    for name in table.FILE_ID[1:]:
        series = rng.normal(size=(78, REGIONS + 1))
        np.savetxt(root / ABIDE_SERIES.format(name), series, "%f", "\t", header=header, comments="")
    table.to_csv(root / ABIDE_TABLE)
    return table


def hcp_tables(root, count):
    """Families of two. The first subject lacks a run, the second a score."""
    rng = np.random.default_rng(3)
    subjects = [str(900001 + row) for row in range(count)]
    table = pd.DataFrame(
        {
            "Subject": subjects,
            "Release": "S1200",
            "Gender": np.resize(["F", "M"], count),
            "Age": "26-30",
            "3T_RS-fMRI_Count": [3, *[4] * (count - 1)],
            **scores(rng, HCP_SCORES, count),
        }
    )
    table.loc[1, "PicSeq_Unadj"] = np.nan
    restricted = {
        "Subject": subjects,
        "Age_in_Yrs": rng.integers(22, 38, count),
        "Family_ID": [f"{10000 + row // 2}_{20000 + row // 2}" for row in range(count)],
        "SSAGA_Educ": rng.integers(11, 18, count),
    }
    root.mkdir(parents=True)
    table.to_csv(root / "unrestricted.csv", index=False)
    pd.DataFrame(restricted).to_csv(root / "restricted.csv", index=False)
    return table.assign(**restricted)


def hcp_netmats(root, count=90):
    table, rng = hcp_tables(root, count), np.random.default_rng(4)
    halves = np.tril(rng.normal(size=(count, REGIONS, REGIONS)), -1)
    (folder := root / "netmats/3T_HCP1200_MSMAll_d100_ts2").mkdir(parents=True)
    np.savetxt(folder / "netmats2.txt", (halves + halves.mT).reshape(count, -1), "%g")
    (root / "subjectIDs.txt").write_text("".join(f"{subject}\n" for subject in table.Subject))
    return table


def hcp_subject(folder, rng, directions, cleaning, frames, tr):
    """Four runs, in each of which one frame is over the threshold for a spike."""
    tissues = np.resize(np.int16([1001, 2, 1001, 4, 1001]), HCP_SHAPE)
    save(folder / "MNINonLinear/ROIs/wmparc.2.nii.gz", tissues)
    for run in (f"rfMRI_REST{day}_{direction}" for day in (1, 2) for direction in directions):
        own = folder / "MNINonLinear/Results" / run
        save(own / f"{run}_{cleaning}_clean.nii.gz", bold(rng, HCP_SHAPE, frames), tr=tr)
        save(own / "brainmask_fs.2.nii.gz", np.ones(HCP_SHAPE, np.uint8))
        np.savetxt(own / "Movement_Regressors.txt", rng.normal(0, 0.02, (frames, 12)), "%11.6f")
        steps = np.where(np.arange(frames) == 100, 0.4, 0.08)
        np.savetxt(own / "Movement_RelativeRMS.txt", steps, "%g")


def hcp_young_adult(root, count=26):
    """The last subject has no structural matrix."""
    table, rng = hcp_tables(root, count), np.random.default_rng(5)
    for subject in table.Subject:
        hcp_subject(root / "HCP_1200" / subject, rng, ("LR", "RL"), "hp2000", 1200, 0.72)
    (root / "structure").mkdir()
    for subject in table.Subject[:-1]:
        counts = np.triu(rng.integers(0, 500, (REGIONS, REGIONS)))
        np.savetxt(root / f"structure/{subject}.csv", counts, "%d", ",")
    return table


def hcp_aging(root, count=24):
    """The first subject has a relative, the second a score of 999, the third an age of 999."""
    rng = np.random.default_rng(6)
    table = pd.DataFrame(
        {
            "subjectkey": [f"NDAR_INV{row:08}" for row in range(count)],
            "src_subject_id": [f"HCA{1000001 + row}" for row in range(count)],
            "interview_age": [432, 1200, 999, *rng.integers(432, 1080, count - 3)],
            "sex": np.resize(["F", "M"], count),
            "unrelated_subset": ["FALSE", *["TRUE"] * (count - 1)],
            "RS-fMRI_Count": 4,
            **scores(rng, [name for names in NDA_SCORES.values() for name in names], count),
        }
    )
    table.loc[1, "nih_fluidcogcomp_unadjusted"] = 999
    for subject in table.src_subject_id:
        hcp_subject(root / f"fmriresults01/{subject}_V1_MR", rng, ("AP", "PA"), "hp0", 478, 0.8)
    descriptions = pd.DataFrame([{name: f"What {name[:3]} means, in words" for name in table}])
    described, shared = pd.concat([descriptions, table]), list(table.columns[:4])
    for name, own in NDA_SCORES.items():
        path = root / f"{name}.txt"
        described[shared + own].to_csv(path, sep="\t", index=False, quoting=csv.QUOTE_ALL)
    path = root / "HCA_LS_2.0_subject_completeness.csv"
    described[[*shared, "unrelated_subset", "RS-fMRI_Count"]].to_csv(path, index=False)
    return table
