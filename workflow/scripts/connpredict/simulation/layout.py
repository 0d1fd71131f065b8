"""The files of a simulated cohort, known before they are written."""

from pathlib import Path

from connpredict.records import RunFiles, Settings

SPACE = "MNI152NLin2009cAsym"


def subject_names(count: int) -> list[str]:
    return [f"sub-{number:0{max(3, len(str(count)))}}" for number in range(1, count + 1)]


def simulated_runs(folder: str, settings: Settings) -> list[RunFiles]:
    """One run for each subject and session, named as fMRIPrep names them."""
    return [
        _run(folder, subject, str(session))
        for subject in subject_names(settings["subjects"])
        for session in range(1, settings["sessions"] + 1)
    ]


def _run(folder: str, subject: str, session: str) -> RunFiles:
    func = Path(folder, "fmriprep", subject, f"ses-{session}", "func")
    stem = func / f"{subject}_ses-{session}_task-rest"
    files = {
        "bold": f"{stem}_space-{SPACE}_desc-preproc_bold.nii.gz",
        "confounds": f"{stem}_desc-confounds_timeseries.tsv",
        "sidecar": f"{stem}_space-{SPACE}_desc-preproc_bold.json",
    }
    return RunFiles(subject=subject, session=session, run="", files=files)
