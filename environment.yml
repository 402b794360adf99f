# From the top of the checkout: conda env create -f environment.yml && conda activate halving
name: halving
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel>=6.17.1,<8
  - ipython>=7.34,<10
  - ipywidgets>=7.7.1,<9
  - jinja2>=3.1.5,<4
  - jupyter_client>=7.4.9,<9
  - jupyterlab>=4.3,<5
  - lazy-loader>=0.4,<1
  - matplotlib-base>=3.10,<3.12  # the full package would bring in Qt
  - nbclient>=0.10,<0.12
  - nbconvert-core>=7.16.5,<8  # the full package would bring in pandoc
  - nbformat>=5.10.4,<6
  - numpy>=2.1.3,<3
  - openpyxl>=3.1,<4
  - pandas>=2.2.3,<3.2
  - pillow>=11,<14
  - scipy>=1.15.3,<2
  - tabulate>=0.9,<0.11
  - tqdm>=4.66,<5
  - hypothesis>=6.130,<7
  - mypy>=1.20,<3
  - nbval>=0.11,<0.12
  - pytest>=8.4,<10
  - pytest-xdist>=3.8,<4
  - pyyaml>=6,<7
  - ruff>=0.16,<0.18
  - pip>=24
  - pip:
      - chardet>=7.8,<8
      - playwright>=1.50,<2
      - selenium>=4.51,<5
      - symspellpy>=6.9,<6.11
      - -e .
