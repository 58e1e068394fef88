name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  catalog:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      # Fails if the catalog is invalid, or if catalogs/ is not what the source emits.
      - run: cargo test
