version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - nolintlint
    - revive
    - unconvert
  settings:
    depguard:
      rules:
        # .ci/run also looks for cgo, whose files a build without it never shows the linter.
        everywhere:
          list-mode: lax
          files:
            - "$all"
          deny:
            - pkg: C
              desc: keyrace builds without a C compiler
        # The library, tests included, costs its users x/sys/cpu and nothing else.
        crypto:
          list-mode: strict
          files:
            - "${config-path}/internal/crypto/**"
          allow: &library
            - $gostd
            - golang.org/x/sys/cpu
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/testenv
            - github.com/keyrace/keyrace/frodokem
            - github.com/keyrace/keyrace/hpkekey
            - github.com/keyrace/keyrace/keyfile
            - github.com/keyrace/keyrace/mldsa
            - github.com/keyrace/keyrace/mlkem
            - github.com/keyrace/keyrace/research
            - github.com/keyrace/keyrace/slhdsa
            - github.com/keyrace/keyrace/tlshybrid
            - github.com/keyrace/keyrace/xwing
          deny: &workbench
            - pkg: github.com/keyrace/keyrace/internal/testenv/fake
              desc: it imports the workbench
        # A public package is any outside these folders. Add a new one to the list above.
        public:
          list-mode: strict
          files:
            - "$all"
            - "!${config-path}/asm/**"
            - "!${config-path}/bench/**"
            - "!${config-path}/cmd/**"
            - "!${config-path}/examples/**"
            - "!${config-path}/internal/**"
          allow: *library
          deny: *workbench
        # The library's tests import these, so they keep the same promise.
        testenv:
          list-mode: strict
          files:
            - "${config-path}/internal/testenv/**"
            - "!${config-path}/internal/testenv/fake/**"
          allow:
            - $gostd
            - golang.org/x/sys/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/testenv
          deny: *workbench
        # Shipped code has no hooks for tests or checks. A folder whose name ends in "test" holds helpers of tests.
        shipped:
          list-mode: lax
          files:
            - "$all"
            - "!$test"
            - "!${config-path}/internal/assure/**"
            - "!${config-path}/internal/testenv/**"
            - "!**/*test/*.go"
          deny:
            - pkg: github.com/keyrace/keyrace/internal/testenv
              desc: only tests may import it
            - pkg: github.com/keyrace/keyrace/internal/assure
              desc: use a marker comment
        # Each wing below lists what it may import from internal/. Its tests may import more.
        base:
          list-mode: lax
          files:
            - "${config-path}/internal/base/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/base/
          deny:
            - pkg: github.com/keyrace/keyrace
              desc: docs/architecture.md says which wing may import which
        # It checks the library alone.
        assure:
          list-mode: lax
          files:
            - "${config-path}/internal/assure/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/assure/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/testenv
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # To bench, a contestant is only something that runs ops.
        bench:
          list-mode: lax
          files:
            - "${config-path}/bench/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/measure/stopwatch
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # It picks the contestants. A child process times its own ops.
        race:
          list-mode: lax
          files:
            - "${config-path}/internal/race/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/measure/stopwatch
            - github.com/keyrace/keyrace/internal/race/
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # A scheme's facts can be read without linking a peer.
        catalog:
          list-mode: strict
          files:
            - "${config-path}/internal/race/catalog/**"
            - "${config-path}/internal/race/modexp/**"
            - "${config-path}/internal/race/party/**"
            - "${config-path}/internal/race/vectors/**"
            - "!$test"
          allow:
            - $gostd
            - github.com/keyrace/keyrace/bench
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/race/catalog
            - github.com/keyrace/keyrace/internal/race/modexp
            - github.com/keyrace/keyrace/internal/race/party
            - github.com/keyrace/keyrace/internal/race/vectors
            - github.com/keyrace/keyrace/frodokem
            - github.com/keyrace/keyrace/hpkekey
            - github.com/keyrace/keyrace/keyfile
            - github.com/keyrace/keyrace/mldsa
            - github.com/keyrace/keyrace/mlkem
            - github.com/keyrace/keyrace/research
            - github.com/keyrace/keyrace/slhdsa
            - github.com/keyrace/keyrace/tlshybrid
            - github.com/keyrace/keyrace/xwing
        # Handshakes run the schemes of the race.
        measure:
          list-mode: lax
          files:
            - "${config-path}/internal/measure/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/measure/
            - github.com/keyrace/keyrace/internal/race/
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # It turns results into plain data.
        analyse:
          list-mode: lax
          files:
            - "${config-path}/internal/analyse/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/analyse/
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/measure/
            - github.com/keyrace/keyrace/internal/race/
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # So does a study, which also picks its own contestants.
        study:
          list-mode: lax
          files:
            - "${config-path}/internal/study/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/analyse/
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/crypto/
            - github.com/keyrace/keyrace/internal/measure/
            - github.com/keyrace/keyrace/internal/race/
            - github.com/keyrace/keyrace/internal/study
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # It shows plain data, a power log's summary and a link's description included. Only the command imports it.
        present:
          list-mode: lax
          files:
            - "${config-path}/internal/present/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/analyse/
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/measure/energy/logsummary
            - github.com/keyrace/keyrace/internal/measure/link
            - github.com/keyrace/keyrace/internal/present/
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
        # It puts the library's kernels into Go's standard library.
        goroot:
          list-mode: lax
          files:
            - "${config-path}/internal/goroot/**"
            - "!$test"
          allow:
            - github.com/keyrace/keyrace/internal/base/
            - github.com/keyrace/keyrace/internal/crypto
            - github.com/keyrace/keyrace/internal/goroot
          deny:
            - pkg: github.com/keyrace/keyrace/internal/
              desc: docs/architecture.md says which wing may import which
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
    staticcheck:
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
        - github.com/mmcloughlin/avo/reg
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
