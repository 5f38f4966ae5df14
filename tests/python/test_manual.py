import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*arguments, folder=ROOT, python=sys.executable):
    return subprocess.run(
        [python, *arguments], cwd=folder, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_blocks_of_a_page_run(page, tmp_path):
    (tmp_path / "datasets").symlink_to(ROOT / "datasets")
    blocks = re.findall(r"^```python\n(.*?)^```$", (ROOT / page).read_text(), re.M | re.S)
    assert blocks
    for block in blocks:
        assert run("-c", block, folder=tmp_path)


def test_digits_are_classified():
    assert float(run("python/examples/classify_digits.py").split()[-1]) > 0.8  # Chance is a third.


def test_the_loss_leaves_one_loop():
    printed = run("python/examples/topological_loss.py", python=ROOT / ".torch/bin/python")
    before, after = map(int, re.findall(r"\d+", printed))
    assert (before > 10, after) == (True, 1)


def test_a_benchmark_runs_on_dask():
    assert "30 images of 10 identities" in run("python/examples/dask_benchmark.py", "datasets/samples/prints")
