#!/usr/bin/env bash
# Installs what is missing, builds the tests, and runs them.
# usage: test.sh [--sanitize] [CTEST OPTION...]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
NAVBENCH_MAY_INSTALL=yes

# Assertions slow the searches, so this build stays apart from the one that is timed.
folder=$root/build-test
options=(-DNAVBENCH_TESTS=ON -DNAVBENCH_ASSERTIONS=ON "-DNAVBENCH_WERROR=${CI:-OFF}")
if [[ ${1:-} == --sanitize ]]; then
  shift
  folder=$root/build-sanitize
  options+=(-DCMAKE_BUILD_TYPE=None -DNAVBENCH_SANITIZE=ON)
fi

require_build_tools libgtest-dev=gtest/gtest.h python3=python3 curl=curl unzip=unzip gzip=gzip
require_plotting
build "$folder" all "${options[@]}"
ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(cores)" "$@"
