# These run the `cuddler` on your PATH: pre-commit cannot build a binary from a Cargo workspace.
- id: cuddler-check
  name: cuddler check
  description: Validate every catalog and feed. Set `args` to the folders that hold them.
  entry: cuddler check
  language: system
  # A deleted file breaks its catalog too, and hooks are not told of those.
  args: [.]
  pass_filenames: false
  always_run: true
- id: cuddler-fmt
  name: cuddler fmt
  description: Put the changed files into canonical form.
  entry: cuddler fmt
  language: system
  # Not feed.json, which is also the name of another format.
  files: '(\.process\.json|(^|/)((catalog|workflow|plugin|skill)\.manifest|exec\.workflow)\.json)$'
  require_serial: true
