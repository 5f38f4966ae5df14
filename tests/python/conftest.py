import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "build/python"))


@pytest.fixture
def tool():
    """What a command of the tool prints as JSON."""

    def run(*arguments):
        return json.loads(
            subprocess.run(
                [ROOT / "build/native/topoprint", *arguments, "--json"], capture_output=True
            ).stdout
        )

    return run
