"""Sizes past which input is refused. Each is well above real use."""

from connpredict.errors import InputError

LIMITS = {
    "subjects": 100_000,
    "regions": 2_000,
    "frames": 50_000,
    "megabytes": 500,  # of one table or time-series file, unpacked
}


def check_limit(count: float, unit: str, where: object, mend: str) -> None:
    if count > LIMITS[unit]:
        raise InputError(f"{where}: {count:,.0f} {unit}, and the limit is {LIMITS[unit]:,}. {mend}")
