# These run the `cuddler` on your PATH: pre-commit cannot build a binary from a Cargo workspace.
- id: cuddler-check
  name: cuddler check
  description: Validate the catalogs and feeds that the changed files belong to.
  entry: cuddler check
  language: system
  files: '(\.process\.json|(^|/)((catalog|workflow|plugin|skill)\.manifest|exec\.workflow|feed)\.json)$'
  require_serial: true
- id: cuddler-fmt
  name: cuddler fmt
  description: Put the changed files into canonical form.
  entry: cuddler fmt
  language: system
  files: '(\.process\.json|(^|/)((catalog|workflow|plugin|skill)\.manifest|exec\.workflow|feed)\.json)$'
  require_serial: true
