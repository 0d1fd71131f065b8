"""Put a dataset's report together."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from connpredict.figures.tables import LEAD_MODELS, SETTING, read_results
from connpredict.figures.words import (
    FINGERPRINT_METRICS,
    described,
    shared_setting,
    simulated_parts,
)
from connpredict.files import PathLike, atomic
from connpredict.records import Settings
from connpredict.report import cohort
from connpredict.report.analysis_methods import analysis_methods
from connpredict.report.answers import answers
from connpredict.report.data_methods import data_methods
from connpredict.report.evidence import Evidence, evidence_by_target
from connpredict.report.headline import headline, tiles
from connpredict.report.pictures import exhibits, picture
from connpredict.report.provenance import config_text, versions
from connpredict.report.references import cited_in
from connpredict.report.tables import measure_table, score_table

_MEASURES = {
    "fingerprints": ("Fingerprints", "fingerprints", FINGERPRINT_METRICS),
    "structure_function": ("Structure–function coupling", "coupling", ["r"]),
}


def write_report(path: PathLike, name: str, settings: Settings, config: Settings) -> None:
    """From the tables and figures in the folder of `path`. `config` is only shown."""
    folder = Path(path).parent
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    analyses = [_analysis(folder / own, given) for own, given in settings["analyses"].items()]
    methods = " ".join(data_methods(settings))
    page = templates.get_template("page.html").render(
        name=name,
        analyses=analyses,
        methods=methods,
        references=cited_in(" ".join([methods, *(own["methods"] for own in analyses)])),
        versions=versions(),
        lead_models=LEAD_MODELS[:5],
        seed=config["seed"],
        config=config_text(config),
        **_dataset(folder, settings),
    )
    with atomic(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _dataset(folder: Path, settings: Settings) -> Settings:
    runs, figures = read_results(folder / "qc/runs.tsv"), exhibits(folder / "figures")
    imaged = settings["atlases"] if settings["source"] == "bold" else []
    measures = [
        {
            "title": title,
            "table": measure_table(read_results(folder / f"{key}.tsv"), metrics, f"{key}.tsv"),
            "exhibit": figures.pop(kind, None),
        }
        for key, (title, kind, metrics) in _MEASURES.items()
        if key in settings
    ]
    return {
        "simulated": "simulate" in settings,
        "cohort": cohort.cohort_table(runs, read_results(folder / "qc/regions.tsv")),
        "exclusions": cohort.exclusion_table(read_results(folder / "exclusions.tsv")),
        "runs": cohort.run_table(runs),
        "qcfc": cohort.qcfc_table(read_results(folder / "qc/qcfc.tsv")),
        "overlays": [picture(folder / f"qc/overlay_{atlas}.png", atlas) for atlas in imaged],
        "quality": figures.values(),
        "measures": measures,
        "applied": list(settings["apply"]),
    }


def _analysis(folder: Path, analysis: Settings) -> Settings:
    targets, summary, comparisons = (
        read_results(folder / f"{table}.tsv") for table in ("targets", "summary", "comparisons")
    )
    return {
        "name": folder.name,
        "simulated": simulated_parts(summary["simulated"]),
        "cards": [_card(found) for found in evidence_by_target(targets, summary, comparisons)],
        "table": score_table(summary),
        "exhibits": exhibits(folder / "figures").values(),
        "methods": " ".join(analysis_methods(analysis, summary, targets)),
    }


def _card(found: Evidence) -> Settings:
    setting = shared_setting(found.lead_table, SETTING)
    return {
        "headline": headline(found),
        "setting": described(setting),
        "tiles": tiles(found),
        "answers": answers(found),
    }
