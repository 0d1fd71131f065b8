channels: [conda-forge]
dependencies:
  - python=3.11
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - numpy=2.4.6
  - python-isal=1.8.0
  - scipy=1.17.1
