"""One function a table of docs/performance.md. Each yields its rows."""

import functools
import json
import os
import platform
import re
import statistics
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import inputs
import peers
import python_calls
from programs import SCRATCH, output_of, time_cli, time_native
from tables import Peer, duration, measure, times

SIDES = (25, 300, 1024, 4096)


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    details = cpuinfo.read_text() if cpuinfo.exists() else ""
    model = re.search(r"model name\s*: (.*)", details)
    vectors = ", AVX-512" if "avx512" in details else ", AVX2" if "avx2" in details else ""
    yield {
        "Processor": f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores{vectors}",
        "Vectors used": os.environ.get("TOPOPRINT_BENCH_SIMD", "the widest"),
        "Node": output_of("node", "--version").strip(),
        "Peers": peers.VERSIONS,
        "Prints and irises": "real" if inputs.REAL else "synthetic",
    }


def persistence():
    def row(label, grids):
        gudhi = Peer("GUDHI", peers.persistence_routes)
        return measure(label, "persistence", grids, gudhi, cli=lambda image, _: ["diagram", image, "--threads", 1])

    yield row("Patch of a distance field, 25²", inputs.patches())
    yield row("Distance field, 150²", inputs.distance_fields())
    yield row("Print, 300²", inputs.prints()[:40])
    yield row("Photo, 640x427", inputs.photos())
    for depth, dtype in (("8-bit", np.uint8), ("float", np.float32)):
        yield row(f"Smooth, {depth}, 2048²", inputs.smooth(2048, dtype))
        for side in SIDES:
            yield row(f"Noise, {depth}, {side}²", inputs.noise(side, dtype))
    for side in (25, 4096):
        yield row(f"Flat, {side}²", inputs.flat(side))


def threads():
    for label, grids in (
        ("Noise, 8-bit", inputs.noise(4096, np.uint8)),
        ("Noise, float", inputs.noise(4096, np.float32)),
    ):
        pack = inputs.write_pack(grids)
        # On a shared machine the second core is often away for a whole run.
        one, two = (
            min(time_native(name, pack, "real_time").seconds for _ in range(4))
            for name in ("persistence", "persistence-two-threads")
        )
        yield {"Input": f"{label}, 4096²", "One thread": duration(one), "Two": duration(two), "Gain": times(one / two)}


def volumes():
    def row(label, volume, peer=Peer("GUDHI", peers.volume_routes)):
        return measure(label, "volume-persistence", [volume], peer, cli=lambda file, _: ["diagram", file])

    yield row("Noise, 64³", inputs.noise_volume(64))
    yield row("Smooth, 96³", inputs.smooth_volume(96))
    for side in (128, 256):
        yield row(f"Smooth, {side}³", inputs.smooth_volume(side), None)
    if inputs.MRI.exists():
        yield row("MRI, 128³", inputs.mri())
        yield row("The MRI mirrored, 256³", np.pad(inputs.mri(), (0, 128), "symmetric"), None)


def distance_transform():
    opencv = Peer("OpenCV", peers.distance_transform_routes)
    row = functools.partial(measure, operation="distance-transform", peer=opencv)
    yield row("Ridges, 300²", grids=inputs.ridge_masks())
    yield row("Dark parts of a photo, 640x427", grids=[np.uint8(photo < 100) for photo in inputs.photos()])
    for side, one_in in ((25, 10), (300, 10_000), (1024, 1024**2), (4096, 100)):
        yield row(f"One pixel in {one_in:,}, {side}²", grids=inputs.scattered(side, 1 / one_in))


def diagram_distances():
    for kind, quantised in (("8-bit", True), ("float", False)):
        diagrams = inputs.print_diagrams(quantised)
        yield measure(f"Bottleneck, {kind}", "bottleneck", diagrams, Peer("GUDHI", peers.bottleneck_routes))
        for order in (1, 2):
            gudhi = Peer("GUDHI", functools.partial(peers.wasserstein_routes, order=order))
            yield measure(f"Wasserstein, order {order}, {kind}", f"wasserstein-{order}", diagrams, gudhi)


def large_distances():
    diagrams = inputs.large_diagrams(20_000)
    yield measure("Bottleneck", "bottleneck", diagrams, Peer("GUDHI", peers.hera_bottleneck_routes, limit=15))
    hera = Peer("GUDHI", peers.hera_wasserstein_routes, tolerance=0.01, limit=15)
    yield measure("Wasserstein, order 1, within 1%", "wasserstein-near", diagrams, hera)
    gudhi = Peer("GUDHI", peers.sliced_routes, tolerance=0.03)  # It leaves out one direction.
    yield measure("Sliced Wasserstein, 50 directions", "sliced", diagrams, gudhi)


def vectorisations():
    diagrams = inputs.loops(inputs.noise(1024, np.float32), 200_000)
    yield measure("Betti curve, 100 levels", "betti-curve", diagrams)
    yield measure("Landscape, 100 levels, depth 5", "landscape", diagrams)
    yield measure("Persistence image, 20x20", "persistence-image", diagrams)
    yield measure("Silhouette, 100 levels", "silhouette", diagrams)
    yield measure("Entropy", "entropy", diagrams)


def points():
    for count in (20, 200, 1000):
        yield measure(f"{count} points", "rips", inputs.clouds(count), Peer("GUDHI", peers.rips_routes))


def decoding():
    row = functools.partial(measure, operation="decode", peer=Peer("Pillow or OpenCV", peers.decoding_routes))
    prints, photo = inputs.prints()[:40], [inputs.colour_photo(4000, 3000)]
    yield row("PNG, a print of 300²", grids=inputs.as_files(prints, "PNG"))
    yield row("TIFF with LZW, a print of 300²", grids=inputs.as_files(prints, "TIFF", compression="tiff_lzw"))
    yield row("JPEG, colour, 12 megapixels", grids=inputs.as_files(photo, "JPEG", quality=90))
    yield row("PNG, colour, 12 megapixels", grids=inputs.as_files(photo, "PNG", compress_level=1))
    yield row("BMP, colour, 12 megapixels", grids=inputs.as_files(photo, "BMP"))
    if files := inputs.nist_files("wsq", "*_0[1-5]*"):
        yield row("WSQ, a rolled print", grids=[np.fromfile(file, np.uint8)[None] for file in files], peer=None)


def paper():
    prints = inputs.prints()[:24]
    pot = Peer("NumPy and POT", peers.lpot_routes, from_features=True, tolerance=1e-4)
    yield measure("An LPOT pair", "lpot", prints, pot, cli=lambda a, b: ["verify", a, b, "--method", "lpot"])
    yield measure(
        "Enhancing a print",
        "enhance",
        prints,
        cli=lambda a, _: ["enhance", a, "-o", SCRATCH / "ridges.png"],
    )
    yield measure("From a raw print to all seven methods' features", "paper-features", prints, js="other result")


def vortex():
    prints = inputs.prints()[:80]
    row = functools.partial(measure, js="other result")
    yield row("Extraction", "vortex-extract", prints[::2])
    yield row("A comparison, over all pairs", "vortex-compare", prints, cli=lambda a, b: ["verify", a, b])
    yield row("A comparison, over genuine pairs", "vortex-genuine", prints)
    yield measure("Screening a candidate", "vortex-screen", prints, js=None)
    yield measure("`identify` among 125 candidates", "vortex-search", inputs.probes_and_gallery(125))


def captures():
    def row(label, images):
        command = lambda image, _: ["extract", image, "-o", SCRATCH / "found.tpt"]
        return measure(label, "extract", images, cli=command, js="other result")

    yield row("A scan, 300²", inputs.prints()[:80:2])
    if slaps := inputs.nist_files("decoded", "*_1[34]*"):
        yield row("Four fingers on an ink card", [np.asarray(Image.open(file)) for file in slaps])
    yield row("A simulated finger photo, 720x960", inputs.finger_photos(720, 960, 6))
    yield row("A simulated finger photo, 3000x4000", inputs.finger_photos(3000, 4000, 1))
    yield row("An eye, 320x240", inputs.eyes())
    yield row("An eye enlarged to 1440x1080", [cv2.resize(eye, (1440, 1080)) for eye in inputs.eyes()[:8]])
    for kind, images in (("finger photos", inputs.finger_photos(720, 960, 6)), ("eyes", inputs.eyes())):
        yield measure(f"Comparing the templates of two {kind}", "verify", images)


def galleries():
    for count in (200, 2000):
        folder, gallery = inputs.print_folder(count), SCRATCH / f"gallery-{count}.db"
        first, again = (time_cli("enrol", gallery, folder, repetitions=1) for _ in range(2))
        search = time_cli("identify", folder / "1_1.tif", gallery)
        yield {
            "Prints": f"{count:,}",
            "`enrol`": duration(first.cpu),
            "`enrol` again": duration(again.cpu),
            "`identify`": duration(search.cpu),
            "File": f"{gallery.stat().st_size / 1e6:.1f} MB",
        }


def evaluation():
    for count in (10_000, 1_000_000):
        run = time_cli("evaluate", inputs.score_file(count), "--json", repetitions=1)
        yield {"Scores": f"{count:,}", "CPU": duration(run.cpu), "Peak memory": f"{run.memory / 1e6:,.0f} MB"}


def iris():
    strips = inputs.read_folder(inputs.strip_folder())
    scikit = Peer("scikit-learn", peers.iris_run_routes, from_features=True, tolerance=0.01)
    one_run = ["iris", "benchmark", inputs.strip_folder(), "--runs", 1, "--threads", 1]
    yield measure("A 6x54 logistic run", "iris-run", strips, scikit, js=None, cli=lambda *_: one_run)
    yield measure("Features of a strip", "iris-features", strips, cli=lambda strip, _: ["iris", "features", strip])
    every = time_cli("iris", "features", inputs.strip_folder(), "--threads", 1, "-o", SCRATCH / "features.npy").cpu
    yield {"Input": "Features of all 1,120 files", "CLI": duration(every)}


def seven_methods(prints, threads):
    folder = inputs.print_folder(prints)
    return time_cli("benchmark", folder, "--methods", "paper", "--threads", threads, "--json", repetitions=1)


def benchmark_row(prints, threads):
    run = seven_methods(prints, threads)
    return {
        "Prints": f"{prints:,}",
        "Threads": str(threads),
        "CPU": duration(run.cpu),
        "Wall": duration(run.wall),
        "Peak memory": f"{run.memory / 1e6:,.0f} MB",
    }


def benchmark():
    for prints, threads in ((80, 2), (200, 2), (800, 1), (800, 2), (2000, 2)):
        yield benchmark_row(prints, threads)


def start_up():
    script = """const start = performance.now();
                await (await import("topoprint")).load();
                console.log(performance.now() - start);"""
    ready = statistics.median(float(output_of("node", "--input-type=module", "-e", script)) for _ in range(9)) / 1000
    yield {"Start": "Node: import and `load()`", "Wall": duration(ready)}
    yield {"Start": "`topoprint --help`", "Wall": duration(time_cli("--help").wall)}


def page():
    for line in output_of("node", "tests/bench/page.ts").splitlines():
        yield json.loads(line)


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (
        machine,
        persistence,
        threads,
        volumes,
        distance_transform,
        diagram_distances,
        large_distances,
        vectorisations,
        points,
        decoding,
        paper,
        vortex,
        captures,
        galleries,
        iris,
        benchmark,
        evaluation,
        python_calls.python,
        start_up,
        page,
    )
}
