import json
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import topoprint as tp
from distributed import Client

PRINTS = "datasets/samples/prints"
REAL = Path(os.environ.get("TOPOPRINT_SHARED", "../shared")) / "data/neurotech_uareu"


def test_a_benchmark_is_the_tools_with_or_without_an_executor(tool):
    expected = tool("benchmark", PRINTS, "--methods", "vortex,lpot")["methods"]
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            report = tp.benchmark(PRINTS, methods=["vortex", "lpot"], executor=executor)
            assert pickle.loads(pickle.dumps(report)).summary["methods"] == expected


@pytest.mark.skipif(not REAL.exists(), reason="no reference data: set TOPOPRINT_SHARED")
def test_dask_gives_the_tools_figures_though_a_worker_is_killed(tool):
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        address, pid = next(iter(client.run(os.getpid).items()))

        def kill_once_it_has_worked():
            while client.run(lambda dask_worker: dask_worker.state.executed_count)[address] < 100:
                time.sleep(0.05)
            os.kill(pid, signal.SIGKILL)

        killer = threading.Thread(target=kill_once_it_has_worked, daemon=True)
        killer.start()
        report = tp.benchmark(REAL, methods="vortex,lpot", protocol="fvc", executor=client.get_executor())
        assert not killer.is_alive()
    assert (
        report.summary["methods"]
        == tool("benchmark", REAL, "--methods", "vortex,lpot", "--protocol", "fvc")["methods"]
    )


def test_eyes_choose_their_method(tool):
    strips = "datasets/samples/irises"
    assert list(tp.benchmark(strips, protocol="all-pairs").summary["methods"]) == ["iris-euler"]
    assert list(json.loads(tp.train(strips).to_json())["methods"]) == ["iris-euler"]
    assert (
        tp.iris_benchmark(strips, runs=3).summary["accuracy"]
        == tool("iris", "benchmark", strips, "--runs", "3")["accuracy"]
    )


def test_a_trained_model_is_used():
    model = pickle.loads(pickle.dumps(tp.train(PRINTS, methods="vortex")))
    verdict = tp.verify(f"{PRINTS}/1_1.png", f"{PRINTS}/1_2.png", model=model)
    assert verdict.match
    assert verdict.fmr > tp.verify(f"{PRINTS}/1_1.png", f"{PRINTS}/1_2.png").fmr


def test_a_folder_is_read_as_the_tool_reads_it(tool, tmp_path):
    folder = tmp_path / "prints"
    folder.mkdir()
    (folder / "linked").symlink_to(Path(PRINTS).resolve())
    (folder / "notes.txt").write_text("no image")
    rows = [f"{path.name},{path.name.split('_')[0]}" for path in sorted(Path(PRINTS).iterdir())]
    labels = tmp_path / "labels.csv"
    labels.write_text("\r\n".join(["file,identity", *rows[1:]]), "utf-16")
    with pytest.warns(UserWarning, match="Left out, with no label: linked/10_1.png"):
        report = tp.benchmark(folder, methods="vortex", labels=labels)
    assert report.summary == tool("benchmark", folder, "--methods", "vortex", "--labels", labels)
    assert report.summary["reading"]["ignored"] == ["notes.txt"]
