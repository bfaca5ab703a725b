# SPDX-License-Identifier: MIT
"""The benchmarks' sizes, checks and sums, and the pages that they rewrite."""

from collections import Counter

import numpy as np
import pytest

from tools.bench import model, pages, reports, sizes, stopwatch
from tools.bench.results import parse
from tools.build.host import Failure


def records(*lines):
    return parse(line.replace("|", "\t") for line in lines)


@pytest.mark.parametrize("seed", map(str, range(20)))
def test_sizes_follow_the_seed_and_few_ratios_are_whole(seed):
    jobs = sizes.resizes(seed, sizes.sources(seed, 16))
    assert jobs == sizes.resizes(seed, sizes.sources(seed, 16))
    assert len(set(jobs)) == 16
    assert all(source != result for source, result in jobs)
    whole = [source for source, result in jobs
             if source[0] % result[0] == source[1] % result[1] == 0]
    assert 2 <= len(whole) < 8


@pytest.mark.parametrize("wrong", [
    np.full((32, 32, 3), 101), np.full((32, 32, 3), np.nan),
    np.full((32, 32, 1), 100)])
def test_a_peer_with_another_picture_is_not_timed(wrong):
    def giving(name, picture):
        return stopwatch.Contender(name, np.zeros(1), lambda _: picture.copy,
                                   np.asarray)

    ours = giving("tinycv", np.full((32, 32, 3), 100))
    stopwatch.check("job", [ours, giving("peer", np.full((32, 32, 3), 100.3))])
    with pytest.raises(Failure, match="job: peer"):
        stopwatch.race("job", [ours, giving("peer", wrong)])


def test_the_headline_is_cold_and_beside_the_strongest_with_that_filter():
    results = records(*(
        f"rgb|bicubic {name}|{column}|{time}"
        for name, zimg, pytorch in (("9x9 to 4x4", 200, 900),
                                    ("9x9 to 5x5", 900, 800))
        for column, time in {
            "tinycv": 1, "zimg": 50, "PyTorch": 50, "OpenCV": 1,
            "cold tinycv": 100, "cold zimg": zimg, "cold PyTorch": pytorch,
            "cold OpenCV": 10}.items()))
    assert reports.filtered(results, None).headlines[
        "Pillow's three filters on RGB", reports.TIMED] == "4.0x (2.0x)"


def test_the_sweep_names_losses_on_sources_that_are_not_tiny():
    report = reports.timed(records(*(
        f"sweep|area gray {size} to 8x8|{column}"
        for size, time in (("64x64", 80), ("63x900", 10), ("99x99", 95))
        for column in ("tinycv|100", f"OpenCV|{time}"))), whole=False)
    assert "1 of 2" in report.tables["sweep"]
    assert "64x64" in report.details[-1]
    assert "63x900" not in str(report) and "99x99" not in str(report)


def test_a_benchmark_rewrites_only_its_own_cells():
    readme = (f"| Page | {reports.MODELLED} |\n| Blur | 1x |\n\n"
              f"| Job | {reports.TIMED} | {reports.MODELLED} |\n"
              "| Blur | 2x | 3x |\n| Warp | 4x | |\n\n")
    assert pages.with_headlines(readme, {("Blur", reports.MODELLED): "5x"}) \
        == readme.replace("3x", "5x")


def test_each_row_of_the_readme_has_a_benchmark():
    labels = {each.label for each in (*reports.RACED, reports.ELEMENTS)} | {
        each.label + suffix for each in reports.FILTERED
        for suffix in ("", reports.AVX2_ALONE)}
    lines = pages.README.read_text().split("\n")
    rows = [pages.cells(lines[n]) for n in pages.headline_rows(lines)]
    assert rows[0][2:] == [reports.TIMED, reports.MODELLED]
    assert rows[2:] and {row[0] for row in rows[2:]} <= labels


def test_a_profile_gives_each_function_its_own_blocks():
    code = model.Code([[b"0"]] * 3, [b"outer", b"inner", b"outer"])
    assert code.by_function(Counter({(0, 1, 1, 2): 5, (1, 1): 2})) == {
        "outer": {(0, 2): 5}, "inner": {(1, 1): 7}}
