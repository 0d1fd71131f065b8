channels: [conda-forge]
dependencies:
  - python=3.11
  - charset-normalizer=3.5.2
  - nibabel=5.4.2
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=3.0.6
  - python-isal=1.8.0
  - scipy=1.17.1
