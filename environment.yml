name: topoprint
channels:
  - conda-forge
dependencies:
  - cmake=4.4
  - ninja=1.13
  - emscripten=4.0.9
  - nodejs=24
  - clangxx=21
  - clang-tools=21
  - sysroot_linux-64=2.28 # Later ones mark every program as needing x86-64-v2.
  - eigen=5.0
  - libhwy=1.4
  - gtest=1.18
  - benchmark=1.9
  - cli11=2.7
  - nlohmann_json=3.12
  - libtiff=4.7
  - libjpeg-turbo=3
  - libsqlite=3.53.3 # Later builds link ICU, which would add 38 MB to the archive.
  # The Python package, its checks, and the libraries that its tests use.
  - python=3.12
  - pip
  - numpy=2.5
  - nanobind=2.12
  - scikit-build-core=1.1
  - pytest=9
  - ruff=0.16
  - mypy=1.20
  - scikit-learn=1.9
  - distributed=2026
  - gudhi=3.11
