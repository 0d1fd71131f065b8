channels: [conda-forge]
dependencies:
  - python=3.11
  - charset-normalizer=3.5.2
  - numpy=2.4.6
  - openpyxl=3.1.5
  - python-isal=1.8.0
