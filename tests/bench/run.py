"""Times Topoprint beside its peers and prints the tables of docs/performance.md. `make bench` runs it."""

import argparse
import os
import re
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/performance.md"

# What holds our library, NumPy and OpenBLAS to each level of vector instructions.
SIMD_CAPS = {
    "best": {},
    "avx2": {"TOPOPRINT_BENCH_SIMD": "avx2", "OPENBLAS_CORETYPE": "Haswell", "NPY_DISABLE_CPU_FEATURES": "X86_V4"},
    "baseline": {
        "TOPOPRINT_BENCH_SIMD": "baseline",
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3",
    },
}


def replace_table(name, table):
    """The page holds each table between <!-- NAME --> and <!-- end -->."""
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    PAGE.write_text(pattern.sub(lambda marks: f"{marks[1]}{table}\n{marks[2]}", PAGE.read_text("utf-8")), "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    sections = re.findall(r"<!-- (?!end )(\S+) -->", PAGE.read_text("utf-8"))
    parser.add_argument("sections", nargs="*", help=f"by default all of them: {', '.join(sections)}")
    parser.add_argument("--write", action="store_true", help="also put the tables in docs/performance.md")
    parser.add_argument("--simd", choices=SIMD_CAPS, default="avx2", help="the widest vectors to use on x86")
    options = parser.parse_args()

    # Before NumPy loads: one thread on each side.
    os.environ.update(SIMD_CAPS[options.simd], OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    sys.dont_write_bytecode = True
    from sections import SECTIONS
    from tables import markdown

    if not set(options.sections) <= SECTIONS.keys():
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    for name in options.sections or SECTIONS:
        print(f"## {name}\n", flush=True)
        table = markdown(list(SECTIONS[name]()))
        print(f"{table}\n", flush=True)
        if options.write:
            replace_table(name, table)


if __name__ == "__main__":
    main()
