channels: [conda-forge]
dependencies:
  - python=3.11
  - nibabel=5.4.2
  - numpy=2.4.6
  - python-isal=1.8.0
