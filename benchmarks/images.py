"""Time the image side beside nilearn: `uv run --group benchmarks python benchmarks/images.py`.

Each case runs in a process of its own, so that its peak memory is its own. Times leave out the
imports, except for the whole job. BLAS has one thread, as in the workflow's jobs.
Inputs are made in a temporary folder, which needs 3 GB.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = {  # shape, frames; the voxels are sized to hold the same brain
    "full": {"usual": ((65, 77, 60), 290), "long": ((91, 109, 91), 1200)},
    "smoke": {"usual": ((20, 24, 20), 60), "long": ((20, 24, 20), 120)},
}
FIELD = (195, 231, 198)  # millimetres
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
SIX = [f"labels{count}" for count in (100, 200, 300, 360, 384, 400)]
CASES = {  # title: run, atlases, smoothing, whether nilearn is timed too
    "One label atlas": ("usual", ["labels200"], 0, True),
    "Six label atlases": ("usual", SIX, 0, True),
    "One label atlas, 6 mm smoothing": ("usual", ["labels200"], 6, True),
    "160 spheres": ("usual", ["spheres"], 0, True),
    "100 maps": ("usual", ["maps"], 0, True),
    "Whole job with start-up, one label atlas": ("usual", ["labels200"], 0, True),
    "Six label atlases, long run": ("long", SIX, 0, False),
    "Learn 20 ICA maps from 3 runs": ("usual", ["ica"], 6, True),
    "Learn 20 dictionary maps from 3 runs": ("usual", ["dictionary"], 6, True),
    "Denoise 20 runs of 1200 × 200": ("", [], 0, True),
}


def make_inputs(folder, sizes):
    import nibabel as nib
    import numpy as np
    from isal import igzip
    from scipy.spatial import KDTree

    rng = np.random.default_rng(0)

    def geometry(shape):
        voxel = np.divide(FIELD, shape)
        affine = nib.affines.from_matvec(np.diag(voxel), -voxel * shape / 2)
        points = nib.affines.apply_affine(affine, np.moveaxis(np.indices(shape), 0, -1))
        return affine, points, np.linalg.norm(points / [70, 88, 68], axis=-1)

    for name, (shape, frames) in sizes.items():
        affine, _, depth = geometry(shape)
        header = nib.Nifti1Image(np.zeros((*shape, 1), np.float32), affine).header
        header.set_data_shape((*shape, frames))
        # fMRIPrep leaves noise around the brain, which is slow to inflate. HCP leaves zeros.
        level = np.where(depth < 1, 1000, 30 if name == "usual" else 0).astype(np.float32).T
        with igzip.open(folder / f"{name}.nii.gz", "wb") as stream:
            header.write_to(stream)
            for _ in range(frames):
                stream.write(level * (1 + 0.02 * rng.standard_normal(level.shape, np.float32)))

    affine, points, depth = geometry(sizes["long"][0])
    cortex = (depth > 0.65) & (depth < 1)
    for name in SIX:
        seeds = rng.choice(points[cortex], int(name.removeprefix("labels")), replace=False)
        labels = np.zeros(depth.shape, np.int16)
        labels[cortex] = KDTree(seeds).query(points[cortex])[1] + 1
        nib.save(nib.Nifti1Image(labels, affine), folder / f"{name}.nii.gz")
    np.savetxt(folder / "spheres.csv", seeds[:160], "%.1f", ",", header="x,y,z", comments="")
    affine, points, depth = geometry(sizes["usual"][0])
    nib.save(nib.Nifti1Image((depth < 1).astype(np.uint8), affine), folder / "mask.nii.gz")
    maps = [np.clip(1 - np.linalg.norm(points - seed, axis=-1) / 25, 0, 1) for seed in seeds[:100]]
    nib.save(nib.Nifti1Image(np.stack(maps, -1, dtype=np.float32), affine), folder / "maps.nii.gz")


def ours(run, atlases, smoothing):
    from connpredict.images.extraction import extract_subject

    files = {"spheres": {"spheres": "spheres.csv"}, "maps": {"maps": "maps.nii.gz"}}
    specs = {name: files.get(name, {"labels": f"{name}.nii.gz"}) for name in atlases}
    runs = [{"subject": "1", "session": "", "run": "", "files": {"bold": f"{run}.nii.gz"}}]
    yield
    extract_subject("signals.npz", runs, specs, smoothing)


def nilearn(run, atlases, smoothing):
    import numpy as np
    from nilearn import maskers

    yield
    options = {"smoothing_fwhm": smoothing or None, "standardize": None, "reports": False}
    for name in atlases:
        if name == "spheres":
            seeds = np.loadtxt("spheres.csv", delimiter=",", skiprows=1)
            masker = maskers.NiftiSpheresMasker(seeds, radius=5, allow_overlap=True, **options)
        else:
            kind = maskers.NiftiMapsMasker if name == "maps" else maskers.NiftiLabelsMasker
            masker = kind(f"{name}.nii.gz", **options)
        np.save("signals.npy", masker.fit_transform(f"{run}.nii.gz"))


def learning(tool, run, kind, smoothing):
    from nilearn.decomposition import CanICA, DictLearning

    from connpredict.images.learning.decompositions import learn_atlas

    files = {"bold": f"{run}.nii.gz", "mask": "mask.nii.gz"}
    yield
    if tool == "ours":
        spec = {"learn": kind, "components": 20, "smoothing": smoothing, "sparsity": 1}
        learn_atlas("learnt.nii.gz", [[{"files": files}]] * 3, spec, seed=0)
    else:
        options = {"mask": files["mask"], "n_components": 20, "smoothing_fwhm": smoothing}
        peer = CanICA(n_init=5, **options) if kind == "ica" else DictLearning(alpha=1, **options)
        peer.fit([files["bold"]] * 3)


def denoising(tool):
    """36 confounds, a band-pass and 5% of frames censored."""
    import numpy as np
    from nilearn import signal

    from connpredict.denoising.cleaning import clean
    from connpredict.denoising.filters import butterworth

    series, confounds = np.hsplit(np.random.default_rng(0).normal(size=(1200, 236)), [200])
    kept = np.arange(1200) % 20 != 7
    options = {"t_r": 0.72, "high_pass": 0.008, "low_pass": 0.08, "standardize": None}
    yield
    for _ in range(20):
        if tool == "ours":
            clean(series, confounds, kept, True, butterworth(0.72, 0.008, 0.08))
        else:
            signal.clean(series.copy(), confounds=confounds.copy(), sample_mask=kept, **options)


def run_case(title, tool):
    """In the child: each piece of work yields once it has imported what it needs."""
    run, atlases, smoothing, _ = CASES[title]
    if title.startswith("Learn"):
        work = learning(tool, run, atlases[0], smoothing)
    elif title.startswith("Denoise"):
        work = denoising(tool)
    else:
        work = (ours if tool == "ours" else nilearn)(run, atlases, smoothing)
    next(work)
    start = time.perf_counter()
    next(work, None)
    seconds = time.perf_counter() - start
    # Not ru_maxrss, which a child inherits from its parent.
    kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(json.dumps([seconds, int(kilobytes) * 1024 / 1e6]))


def measure(folder, title, tool, repeats):
    """The best time in seconds, and that run's peak memory in megabytes."""
    command = [sys.executable, "-W", "ignore", str(Path(__file__).resolve()), "--case", title, tool]
    results = []
    for _ in range(1 if title.startswith("Learn") else repeats):
        start = time.perf_counter()
        output = subprocess.check_output(command, cwd=folder, env=os.environ | ONE_THREAD)
        whole = time.perf_counter() - start
        seconds, megabytes = json.loads(output)
        results.append((whole if "start-up" in title else seconds, megabytes))
    return min(results)


def main(size="full", repeats=2, titles=tuple(CASES)):
    print("| Work | Run | connpredict | nilearn | Speed-up |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        make_inputs(Path(folder), SIZES[size])
        for title in titles:
            run, *_, with_peer = CASES[title]
            shape = "×".join(map(str, (*SIZES[size][run][0], SIZES[size][run][1]))) if run else ""
            own = measure(folder, title, "ours", repeats)
            cells = ["{:.2f} s, {:.0f} MB".format(*own), "", ""]
            if with_peer:
                peer = measure(folder, title, "nilearn", repeats)
                cells[1:] = "{:.2f} s, {:.0f} MB".format(*peer), f"{peer[0] / own[0]:.1f}×"
            print("|", " | ".join([title, shape, *cells]), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="full")
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--case", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.case:
        run_case(*arguments.case)
    else:
        main(arguments.size, arguments.repeats)
