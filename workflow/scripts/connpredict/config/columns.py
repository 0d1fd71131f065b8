"""The columns that an analysis names, and the checks that need only the participants table."""

from collections.abc import Collection

from connpredict.config.catalog import MODELS
from connpredict.errors import InputError
from connpredict.inputs.participants import Participants
from connpredict.records import Settings

MOTION = "motion"


def column_of(participants: Participants, name: str) -> str:
    """`site`, `family` and `motion` mean the declared columns. Other names mean themselves."""
    roles = {"site": participants.site, "family": participants.family, MOTION: participants.motion}
    return roles.get(name.casefold()) or participants.find_column(name)


def group_column(participants: Participants, splits: Settings) -> str | None:
    given = splits.get("group", splits.get("leave_out", participants.family))
    return column_of(participants, given) if given else None


def check_columns(
    analysis: Settings, participants: Participants, subjects: Collection[str], has_images: bool
) -> None:
    """Refuse now what the design would refuse, before hours of image processing."""
    side = analysis["side_info"].get("column")
    if side:
        participants.ordered(side := column_of(participants, side))
    group = group_column(participants, analysis["splits"])
    held_out = analysis["splits"].get("leave_out")
    whole_sites = participants.site and participants.site in (
        group,
        held_out and column_of(participants, held_out),
    )
    if analysis["remove_site"] and not participants.site:
        raise InputError("remove_site needs to know the site. Set participants.site.")

    def resolve(name: str) -> str:
        measured = name == MOTION and has_images and not participants.motion
        return name if measured else column_of(participants, name)

    names = [resolve(target["column"]) for target in analysis["targets"]]
    for name, target in zip(names, analysis["targets"], strict=True):
        confounds = [resolve(confound) for confound in target["confounds"]]
        if names.count(name) > 1:
            raise InputError(f"the target {name} is listed twice. Use another analysis for one.")
        if side == name or side in confounds:
            role = "target" if side == name else "confound"
            raise InputError(f"{side} is both the side information and a {role}. Drop one role.")
        if whole_sites and (analysis["remove_site"] or participants.site in confounds):
            raise InputError(
                "the effect of a site that is wholly held out can't be learnt, so it can't be "
                "removed. Drop remove_site and the confound site, or split by something else."
            )
        if name != MOTION:
            check_sizes(analysis, name, len(participants.column(name).keys() & set(subjects)))


def check_sizes(analysis: Settings, target: str, n_subjects: int) -> None:
    splits = analysis["splits"]
    needed = max(map(sum, splits["sizes"])) if "sizes" in splits else splits.get("folds", 1)
    if needed > n_subjects:
        raise InputError(
            f"the splits ask for {needed} subjects, and only {n_subjects} have {target} and usable "
            "data. Ask for smaller splits."
        )


def check_test_size(models: Collection[str], n_test: int) -> None:
    for name in models:
        if n_test < MODELS[name].min_test:
            raise InputError(
                f"{name} needs {MODELS[name].min_test} or more test subjects at once, and has "
                f"{n_test}. Use larger test sets, or sml_stack, which predicts one at a time."
            )
