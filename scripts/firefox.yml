name: topoprint-firefox
channels:
  - conda-forge
dependencies:
  - firefox
  - gtk3
  - alsa-lib
