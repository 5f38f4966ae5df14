"""What is timed. Each function gives a list of different inputs, too many for a branch predictor to learn.

Inputs travel to C++ and JS in a pack: for each grid, three 32-bit integers (bytes a value, width, height) and then
its values, as bytes or floats. A volume's slices lie one below the other.
"""

import functools
import gzip
import io
import itertools
import os
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter
from sklearn.datasets import load_sample_images

import peers
from programs import CLI, ROOT, SCRATCH, output_of

DATA = Path(os.environ.get("TOPOPRINT_SHARED", ROOT.parent / "shared")) / "data"
REAL = DATA.is_dir()
MRI = Path(os.environ.get("TOPOPRINT_MRI", "/usr/share/mricron/templates/ch2.nii.gz"))
POOL_PIXELS = 1 << 21
PRINTS_PER_FINGER = 8


def write_pack(grids):
    path = SCRATCH / "inputs.pack"
    with path.open("wb") as file:
        for grid in grids:
            file.write(
                np.int32([grid.itemsize, grid.shape[-1], grid.size // grid.shape[-1]]).tobytes() + grid.tobytes()
            )
    return path


def read_float_pack(path):
    words, grids = np.fromfile(path, np.int32), []
    while words.size:
        width, height = words[1:3]
        grids.append(words[3 : 3 + width * height].view(np.float32).reshape(height, width))
        words = words[3 + width * height :]
    return grids


def read_folder(folder):
    files = sorted(path for path in folder.iterdir() if path.suffix in (".tif", ".bmp", ".png"))
    return [np.asarray(Image.open(path).convert("L")) for path in files]


def synthesize(name, *arguments):
    output_of(CLI, "synth", *arguments, "--out", SCRATCH / name)
    return SCRATCH / name


@functools.cache
def prints():
    """160 prints of 300x300, finger by finger."""
    if REAL:
        return read_folder(DATA / "fvc2000_db1_b") + read_folder(DATA / "fvc2002_db3_b")
    return read_folder(synthesize("prints", "--fingers", 20, "--impressions", PRINTS_PER_FINGER))


@functools.cache
def strip_folder():
    """224 subjects with five iris strips each."""
    return DATA / "iitd_normalized" if REAL else synthesize("strips", "--iris", "--fingers", 224, "--impressions", 5)


@functools.cache
def finger_photos(width, height, count):
    size = ("--width", width, "--height", height)
    return read_folder(synthesize(f"photos-{width}", "--photos", "--fingers", count, "--impressions", 1, "--skin", 0.3, "--quality", 0.8, *size))


@functools.cache
def eyes():
    """40 photos of 320x240."""
    if REAL:
        return [np.asarray(Image.open(path)) for path in sorted((DATA / "iitd_eyes").glob("*_1.png"))[-40:]]
    return read_folder(synthesize("eyes", "--eyes", "--fingers", 40, "--impressions", 1))


def nist_files(folder, name="*"):
    return sorted((DATA / "nist_reference" / folder).glob(name))


def as_files(images, kind, **options):
    """Each as one row of a file's bytes."""
    files = [io.BytesIO() for _ in images]
    for image, file in zip(images, files):
        Image.fromarray(image).save(file, kind, **options)
    return [np.frombuffer(file.getvalue(), np.uint8)[None] for file in files]


def colour_photo(width, height):
    """With noise, which a real camera's file has and an enlargement lacks."""
    photo = cv2.resize(load_sample_images().images[0], (width, height), interpolation=cv2.INTER_CUBIC)
    return cv2.add(photo, np.random.default_rng(width).integers(8, size=photo.shape, dtype=np.uint8))


def score_file(count):
    """Made-up scores of all pairs of enough files, eight a finger."""
    random, path = np.random.default_rng(count), SCRATCH / f"scores-{count}.csv"
    pairs = itertools.islice(itertools.combinations(range(round((2 * count) ** 0.5) + 1), 2), count)
    name = "{}_{}.tif".format
    rows = (f"{name(*divmod(a, 8))},{name(*divmod(b, 8))},{random.normal(4 * (a // 8 == b // 8))}\n" for a, b in pairs)
    path.write_text("a,b,score\n" + "".join(rows))
    return path


def clouds(points):
    return list(np.random.default_rng(points).random((max(1, 800 // points), points, 3), np.float32))


def poses(grid):
    return [np.ascontiguousarray(np.rot90(side, turns)) for side in (grid, grid[::-1]) for turns in range(4)]


@functools.cache
def print_folder(count):
    """Distinct prints. Each flip, turn and shift of a finger counts as a new one."""
    folder = SCRATCH / f"prints-{count}"
    folder.mkdir()
    for index in range(count):
        variant, original = divmod(index, len(prints()))
        shift, pose = divmod(variant, 8)
        finger, impression = divmod(index, PRINTS_PER_FINGER)
        image = np.roll(poses(prints()[original])[pose], 5 * shift, axis=0)
        Image.fromarray(image).save(folder / f"{finger + 1}_{impression + 1}.tif")
    return folder


def probes_and_gallery(size):
    """Eight probes, then a gallery that holds one other impression of each. Mirrored prints make up its size."""
    mirrored = [image[::-1] for image in prints()]
    return prints()[1::PRINTS_PER_FINGER][:8] + (prints()[::PRINTS_PER_FINGER] + mirrored)[:size]


def pool(side, make):
    random = np.random.default_rng(side)
    return [make(random, (side, side)) for _ in range(max(1, POOL_PIXELS // side**2))]


def noise(side, dtype):
    return pool(side, lambda random, shape: (256 * random.random(shape, np.float32)).astype(dtype))


def smooth(side, dtype):
    def make(random, shape):
        hills = cv2.GaussianBlur(random.random(shape, np.float32), (0, 0), 6)
        return cv2.normalize(hills, None, 0, 255, cv2.NORM_MINMAX).astype(dtype)

    return pool(side, make)


def flat(side):
    return pool(side, lambda random, shape: np.full(shape, random.integers(256), np.uint8))


def noise_volume(side):
    return np.random.default_rng(side).random((side,) * 3, np.float32)


def smooth_volume(side):
    return gaussian_filter(noise_volume(side), 3)


def mri():
    """The central 128³ of a NIfTI file of bytes."""
    file = gzip.decompress(MRI.read_bytes())
    shape, start = np.frombuffer(file, "<i2", 3, 42)[::-1].tolist(), int(np.frombuffer(file, "<f4", 1, 108)[0])
    head = np.frombuffer(file, np.uint8, np.prod(shape), start).reshape(shape)
    return np.ascontiguousarray(head[tuple(slice((side - 128) // 2, (side + 128) // 2) for side in shape)])


def photos():
    """The two 640x427 photographs that come with scikit-learn."""
    return [pose for photo in load_sample_images().images for pose in poses(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY))]


def scattered(side, share):
    def make(random, shape):
        mask = np.zeros(shape, np.uint8)
        mask.flat[random.integers(mask.size, size=max(1, round(share * mask.size)))] = 1
        return mask

    return pool(side, make)


def ridge_masks():
    def darker_than_around(image):
        return cv2.GaussianBlur(image, (0, 0), 1.5) < cv2.GaussianBlur(image, (0, 0), 4)

    return [darker_than_around(np.float32(image)).astype(np.uint8) for image in prints()[:80]]


def distance_fields():
    """As the paper's methods filter them: every second pixel, in tenths, up to 20."""
    fields = (peers.distance_transform(1 - mask)[::2, ::2] for mask in ridge_masks())
    return [np.uint8(10 * np.minimum(field, 20) + 0.5) for field in fields]


def patches():
    corners = list(itertools.product(range(0, 150, 25), repeat=2))
    return [field[y : y + 25, x : x + 25].copy() for field in distance_fields() for y, x in corners]


def loops(images, points=None):
    """The loops of each image, or the longest of them: a row of births over a row of deaths."""
    diagrams = (peers.persistence(np.float64(image))[1] for image in images)
    return [np.float32(pairs[np.argsort(pairs[:, 0] - pairs[:, 1], kind="stable")[:points]].T) for pairs in diagrams]


def large_diagrams(points):
    """Two diagrams of distinct points: that many of the loops of float noise."""
    random = np.random.default_rng(points)
    side = round((6 * points) ** 0.5)
    return [
        np.ascontiguousarray(random.permutation(rows, axis=1)[:, :points])
        for rows in loops(random.random((2, side, side), np.float32))
    ]


def print_diagrams(quantised):
    """Three pairs of impressions of one finger and three of different fingers, 1,000 points each."""
    chosen = [prints()[index] for index in (0, 1, 16, 17, 32, 33, 8, 24, 40, 48, 56, 64)]
    return loops(chosen if quantised else [cv2.GaussianBlur(np.float32(image), (0, 0), 0.6) for image in chosen], 1000)
