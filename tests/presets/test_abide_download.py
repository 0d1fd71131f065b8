from collections import Counter

from presets.cohorts import ABIDE_SERIES, ABIDE_TABLE
from studies import read

EXCLUSIONS, RUNS = "results/abide/exclusions.tsv", "results/abide/qc/runs.tsv"


def test_a_missing_file_a_dropped_connection_and_a_rerun(laboratory, tmp_path):
    server, table = laboratory.server, laboratory.tables["abide"]
    controls = list(table.FILE_ID[2:])
    files = [ABIDE_SERIES.format(subject) for subject in controls]
    server.lacking, server.dropping = {files[-1]}, {ABIDE_TABLE, files[-2]}
    try:
        laboratory.run(tmp_path, EXCLUSIONS, RUNS)
    finally:
        server.lacking, server.dropping = set(), set()
    assert Counter(server.asked) == Counter([ABIDE_TABLE, ABIDE_TABLE, *files, files[-2]])
    reasons = read(tmp_path / EXCLUSIONS).set_index("subject").reason
    assert "the server has no file" in reasons[controls[-1]]
    runs = read(tmp_path / RUNS)
    assert set(runs.subject) == set(controls[:-1])
    assert set(runs.frames_kept) == {78}

    assert "Nothing to be done" in laboratory.run(tmp_path, EXCLUSIONS, RUNS)
    assert server.asked == []

    laboratory.run(tmp_path, RUNS, "--forcerun", "download_timeseries")
    assert server.asked == [files[-1]]
    assert set(read(tmp_path / RUNS).subject) == set(controls)
