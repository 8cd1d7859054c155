name: CI
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: golang:1.26-bookworm # .ci/run installs Debian's packages
    timeout-minutes: 30
    env:
      GOFLAGS: -buildvcs=false # in a container, git does not trust the checkout's owner
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          args: testdata/aws/observatory.aws
