# Add to .gitlab-ci.yml, and set REPRISE_RELEASES to a URL with the release's files under vVERSION/.
replay:
  image: buildpack-deps:bookworm-curl
  variables:
    REPRISE_VERSION: 0.1.0
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - rm -rf reprise-results && mkdir reprise-results
    - release=$(mktemp -d) archive=reprise-headless-$REPRISE_VERSION-linux-x64.tar.gz
    - curl -fsSL --retry 3 -o "$release/$archive" "$REPRISE_RELEASES/v$REPRISE_VERSION/$archive"
    - curl -fsSL --retry 3 -o "$release/SHA256SUMS" "$REPRISE_RELEASES/v$REPRISE_VERSION/SHA256SUMS"
    - (cd "$release" && grep -F "$archive" SHA256SUMS | sha256sum --check) || exit 5
    - tar -xzf "$release/$archive" -C "$release" --strip-components 1
  script:
    - >-
      "$release/bin/reprise" suite recordings --record-out reprise-results/replayed
      --report reprise-results/report.json --junit reprise-results/junit.xml
      --markdown reprise-results/report.md --html reprise-results/report.html
  artifacts:
    when: always
    expose_as: Reprise
    paths:
      - reprise-results/
    reports:
      junit: reprise-results/junit.xml
