# Each run reads the whole project to follow envs between files, so one run serves all the files.
- id: gym-compat-check
  name: gym-compat check
  description: Fail on uses of OpenAI Gym's old API.
  entry: gym-compat check
  language: python
  types_or: [python, jupyter]
  require_serial: true
- id: gym-compat-fix
  name: gym-compat fix
  description: Rewrite code for Gymnasium, and list what is left to do by hand.
  entry: gym-compat fix
  language: python
  types_or: [python, jupyter]
  require_serial: true
