# What Binder builds. It cannot read a range of Python versions, and a reader needs no test tools.
name: halving
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e ..  # the checkout, with the libraries that pyproject.toml lists
