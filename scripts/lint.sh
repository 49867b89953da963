#!/usr/bin/env bash
# Runs the formatter's check, the linters and the type checker on all code. With --analyse it runs Clang's static
# analyser instead, which is far slower, on every source or on the units that match a pattern.
# usage: lint.sh [--analyse [PATTERN]]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

require_build_tools libgtest-dev=gtest/gtest.h git=git clang-format=clang-format clang-tidy=clang-tidy \
  shellcheck=shellcheck black=black flake8=flake8 mypy=mypy
require_python_module
tracked() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

# tidy CHECKS PATTERN. The sanitizers' build has the fewest files, and checks the assertions too.
tidy() {
  cmake -S . -B build-lint --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DNAVBENCH_SANITIZE=address \
    -DNAVBENCH_TESTS=ON -DNAVBENCH_FUZZ=ON "${python_options[@]}"
  cmake --build build-lint --target navbench_build_info
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build-lint/compile_commands.json | grep -E "$2" |
    xargs -d '\n' -n 1 -P "$(cores)" clang-tidy -p build-lint --quiet "--checks=$1"
}

if [[ ${1:-} == --analyse ]]; then
  tidy '-*,clang-analyzer-*' "${2:-/(src|examples)/}"
  exit
fi

python3 scripts/check_includes.py
tracked '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources
tracked '*.py' '*.pyi' | xargs -0 black --quiet --check --diff --line-length 120
tracked '*.py' | xargs -0 flake8 --max-line-length 120 --extend-ignore E203
tracked 'scripts/*.py' 'src/*.py' 'src/*.pyi' | xargs -0 mypy --strict --ignore-missing-imports
tidy '-clang-analyzer-*' .
