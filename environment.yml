# conda env create -f environment.yml && conda activate evalkit
name: evalkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - make
  - jupyter
  - ollama=*=cpu*  # for a GPU, take another build
  - aiohttp
  - click>=8.2
  - filelock
  - huggingface_hub
  - ipykernel
  - jinja2
  - matplotlib-base
  - numpy>=2
  - openai>=2
  - openpyxl
  - pandas>=2.2
  - papermill>=2.6
  - pillow
  - pint
  - pydantic>=2.9
  - pyyaml
  - rdkit
  - requests
  - scikit-learn
  - scipy
  - statsmodels
  - tqdm
  - pip
  - pip:  # the project, with its test tools and what the list above lacks
      - --editable .[dev]
