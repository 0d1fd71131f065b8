channels: [conda-forge]
dependencies:
  - python=3.11
  - charset-normalizer=3.5.2
  - joblib=1.6.0
  - llvmlite=0.50.0
  - numba=0.68.0
  - numpy=2.4.6
  - openpyxl=3.1.5
  - python-isal=1.8.0
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - threadpoolctl=3.7.0
