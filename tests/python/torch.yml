name: topoprint-torch
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy=2
  - pytorch-cpu=2
