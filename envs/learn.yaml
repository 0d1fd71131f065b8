channels: [conda-forge]
dependencies:
  - python=3.11
  - nibabel=5.4.2
  - nilearn=0.13.1
  - numpy=2.4.6
  - python-isal=1.8.0
  - scikit-learn=1.9.1
