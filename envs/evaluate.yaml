channels: [conda-forge]
dependencies:
  - python=3.11
  - numpy=2.4.6
  - python-isal=1.8.0
  - scipy=1.17.1
