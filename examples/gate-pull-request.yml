# A GitHub Actions workflow that fails a pull request which makes the code slower.
# Copy it to .github/workflows/, and set FOLDER to your code in NIST's API. For code
# of another kind, put --lib or --exec in place of --submission.
name: Speed

on: pull_request

permissions:
  contents: read

env:
  FOLDER: avx2

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - run: go install github.com/keyrace/keyrace/cmd/keyrace@latest

      # Both versions race in one job, because two runners differ by more than most changes do.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: code
      - run: keyrace run --impl submission --submission "code/$FOLDER" --time 1s --label base --out base.json
      - uses: actions/checkout@v4
        with:
          path: code
      - run: keyrace run --impl submission --submission "code/$FOLDER" --time 1s --label change --out change.json

      - run: keyrace compare base.json change.json --threshold 10% --fail-on-gone --format markdown >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        run: keyrace report base.json change.json --title "Speed of this pull request" --out report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
