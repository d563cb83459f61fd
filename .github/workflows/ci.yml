name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: golang:1.26-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The stage "compatible" needs the released commit.
      - name: Get NIST's test vectors
        uses: actions/checkout@v4
        with:
          repository: usnistgov/ACVP-Server
          ref: 975de31eb83d87039ec88934fdc47d8c312b892d # v1.1.0.43
          path: acvp-server
          persist-credentials: false
          sparse-checkout: |
            gen-val/json-files/ML-KEM-keyGen-FIPS203
            gen-val/json-files/ML-KEM-encapDecap-FIPS203
            gen-val/json-files/ML-DSA-keyGen-FIPS204
            gen-val/json-files/ML-DSA-sigGen-FIPS204
            gen-val/json-files/ML-DSA-sigVer-FIPS204
      - name: Move them out of the tree
        run: |
          mv acvp-server "$RUNNER_TEMP"
          echo "KEYRACE_ACVP=$RUNNER_TEMP/acvp-server/gen-val/json-files" >>"$GITHUB_ENV"
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && apt-get update && apt-get install -y bzip2
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
