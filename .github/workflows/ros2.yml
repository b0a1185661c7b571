name: ROS 2
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ros2-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  replay:
    strategy:
      fail-fast: false
      matrix:
        distribution: [humble, jazzy]
    runs-on: ubuntu-24.04
    container: ros:${{ matrix.distribution }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - name: Install Maven and the stock nodes
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends maven \
            "ros-$ROS_DISTRO"-{demo-nodes-cpp,demo-nodes-py,example-interfaces}
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      # With reprise.requireRos2 the tests fail, rather than skip, if they find no ROS 2.
      - name: Record and replay
        run: |
          # shellcheck source=/dev/null
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          mvn -B --no-transfer-progress verify -pl app -am -Dreprise.requireRos2=true \
            -Dtest=NoUnitTests -Dsurefire.failIfNoSpecifiedTests=false \
            '-Dit.test=Ros2*IT' -Dfailsafe.failIfNoSpecifiedTests=false
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: test-reports-${{ matrix.distribution }}
          path: app/target/failsafe-reports
