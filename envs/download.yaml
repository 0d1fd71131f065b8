channels: [conda-forge]
dependencies:
  - python=3.11
  - charset-normalizer=3.5.2
  - openpyxl=3.1.5
  - requests=2.34.2
