# The hooks call tox, so they use the same tools and versions as CI.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff and import-linter
        entry: tox run -e lint
        language: system
        types_or: [python, toml]
        pass_filenames: false
      - id: types
        name: mypy
        entry: tox run -e types
        language: system
        files: ^(membridge/|backends/|pyproject\.toml$)
        pass_filenames: false
