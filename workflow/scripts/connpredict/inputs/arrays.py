"""An array from a file in any of the formats that time series and matrices come in."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from connpredict.errors import InputError, some_of, suggest
from connpredict.inputs.grids import Grid, parse_grid
from connpredict.inputs.text import UnreadableFile, check_size, decode_lines, read_bytes


def read_array(path: str, variable: str | None = None) -> Grid:
    """Floats of any shape, with the file's labels. `variable` picks one from a .mat file."""
    name = path.lower().removesuffix(".gz")
    with blaming(path):
        content = read_bytes(path)
        if not content:
            raise UnreadableFile(f"{path} is empty. Write it again.")
        if name.endswith(".npy"):
            grid = Grid(np.lib.format.read_array(io.BytesIO(content), allow_pickle=False))
        elif name.endswith(".mat") and content.startswith(b"MATLAB"):  # FSL's .mat files are text
            grid = Grid(_read_matlab(content, path, variable))
        elif name.endswith(".nii"):
            grid = _read_cifti(content, path)
        else:
            grid = parse_grid(decode_lines(content, path), path)
    return grid._replace(values=as_floats(grid.values, path))


def as_floats(values: np.ndarray, path: str) -> np.ndarray:
    if values.dtype.kind not in "biuf" or values.size == 0:
        raise UnreadableFile(f"{path} holds no array of real numbers. Write it again.")
    single = values.dtype.kind == "f" and values.dtype.itemsize <= 4
    return values.astype(np.float32 if single else np.float64, copy=False)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """The readers of these formats raise all kinds of errors on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise UnreadableFile(
            f"{path} is damaged, or not in the format that its name says ({error}). Write it again."
        ) from error


def _read_matlab(content: bytes, path: str, variable: str | None) -> np.ndarray:
    from scipy.io import loadmat, whosmat
    from scipy.sparse import issparse

    if content.startswith(b"MATLAB 7.3"):
        raise UnreadableFile(f"{path} is in MATLAB's format 7.3. Save it with the flag '-v7'.")
    shapes = {
        name: shape
        for name, shape, kind in whosmat(io.BytesIO(content))
        if kind not in ("char", "cell", "struct", "object") and math.prod(shape) > 1
    }
    if not shapes:
        raise UnreadableFile(f"{path} holds no array of numbers. Save one outside any struct.")
    if variable is None:
        names = [name for name, shape in shapes.items() if min(shape) > 1] or list(shapes)
        if len(names) > 1:
            raise InputError(f"{path} holds {some_of(names)}. Name one with the key `variable`.")
        variable = names[0]
    if variable not in shapes:
        raise UnreadableFile(f"{path} has no array '{variable}'. {suggest(variable, shapes)}")
    check_size(8 * math.prod(shapes[variable]), path)
    values = loadmat(io.BytesIO(content), variable_names=[variable])[variable]
    return values.toarray() if issparse(values) else values


def _read_cifti(content: bytes, path: str) -> Grid:
    from nibabel.cifti2 import Cifti2Image, ParcelsAxis

    image = Cifti2Image.from_bytes(content)
    parcels = image.header.get_axis(1)
    if not isinstance(parcels, ParcelsAxis):
        raise UnreadableFile(f"{path} isn't parcellated. Give it under `bold`, with an atlas.")
    return Grid(np.asarray(image.dataobj), tuple(map(str, parcels.name)))
