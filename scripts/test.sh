#!/usr/bin/env bash
# Installs what is missing, builds the tests, and runs them.
# usage: test.sh [--sanitize | --threads] [CTEST OPTION...]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
NAVBENCH_MAY_INSTALL=yes

options=(-DNAVBENCH_TESTS=ON "-DNAVBENCH_WERROR=${CI:-OFF}")
if [[ ${1:-} == --sanitize || ${1:-} == --threads ]]; then
  require_clang
  folder=$root/build${1#-}
  options+=(-DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++)
  if [[ $1 == --sanitize ]]; then
    options+=(-DNAVBENCH_SANITIZE=address -DNAVBENCH_ASSERTIONS=ON)
  else
    options+=(-DNAVBENCH_SANITIZE=thread)
  fi
  shift
  export TSAN_OPTIONS=halt_on_error=1 ASAN_OPTIONS=quarantine_size_mb=32
else
  folder=$root/build # The very program that is timed.
  require_python_module
  require_plotting
  options+=("${python_options[@]}")
fi

require_build_tools libgtest-dev=gtest/gtest.h python3=python3 curl=curl unzip=unzip gzip=gzip
build "$folder" all "${options[@]}"
ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(cores)" "$@"
