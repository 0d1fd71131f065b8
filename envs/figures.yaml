channels: [conda-forge]
dependencies:
  - python=3.11
  - fonttools=4.67.0
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - nilearn=0.13.1
  - numpy=2.4.6
  - pandas=3.0.6
  - pillow=12.3.0
  - python-isal=1.8.0
  - pyyaml=6.0.3
  - scipy=1.17.1
