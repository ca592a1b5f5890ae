site_name: gym-compat
site_description: Run code written for OpenAI Gym on today's Gymnasium and NumPy
site_dir: build/site

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, search.highlight]

exclude_docs: |
  *.py
  __pycache__/
  requirements.txt

# `mkdocs build --strict` fails on each of these warnings.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences:
      relaxed_headers: true  # The fences in trainers.md carry a file name.
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: google
            filters: ["!^_"]
            heading_level: 3
            merge_init_into_class: true
            show_bases: false  # Most base classes are private.
            show_root_heading: true
            show_source: false

nav:
  - Start:
      - index.md
      - troubleshooting.md
      - migrating.md
      - old-and-new.md
  - Guides:
      - installing.md
      - running.md
      - adapters.md
      - recording.md
      - migrate-and-verify.md
      - check-and-fix.md
      - testing.md
      - trainers.md
  - Envs and results:
      - envs.md
      - simulators.md
      - vector.md
      - multi-agent.md
      - seeding-and-spaces.md
      - arithmetic.md
  - Reference:
      - api.md
      - commands.md
      - codes.md
      - rules.md
      - glossary.md
  - Project:
      - compatibility.md
      - performance.md
      - architecture.md
      - contributing.md
