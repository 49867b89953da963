#!/usr/bin/env bash
# Runs the formatter's check, the linters and the type checker on all code. With --analyse it runs Clang's static
# analyser instead, which is far slower, on every source or on those whose paths match a pattern.
# usage: lint.sh [--analyse [PATTERN]]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

require_build_tools libgtest-dev=gtest/gtest.h git=git clang-format=clang-format clang-tidy=clang-tidy \
  shellcheck=shellcheck black=black flake8=flake8 mypy=mypy
require_python_module
tracked() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

# tidy FOLDER CHECKS PATTERN [CMAKE OPTION...]. The sanitizers' build has the fewest files, and has the assertions.
tidy() {
  cmake -S . -B "$1" --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DNAVBENCH_SANITIZE=address \
    -DNAVBENCH_TESTS=ON -DNAVBENCH_FUZZ=ON "${python_options[@]}" "${@:4}"
  cmake --build "$1" --target navbench_build_info
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$1/compile_commands.json" | grep -E "$3" |
    xargs -d '\n' -n 1 -P "$(cores)" clang-tidy -p "$1" --quiet "--checks=$2"
}

# The analyser reads only the file that it is given, and none that this includes.
if [[ ${1:-} == --analyse ]]; then
  tidy build-analyse '-*,clang-analyzer-*' "${2:-/(src|examples)/}" -DCMAKE_UNITY_BUILD=OFF
  exit
fi

python3 scripts/check_includes.py
tracked '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources
tracked '*.py' '*.pyi' | xargs -0 black --quiet --check --diff --line-length 120
tracked '*.py' | xargs -0 flake8 --max-line-length 120 --extend-ignore E203
tracked 'scripts/*.py' 'src/*.py' 'src/*.pyi' | xargs -0 mypy --strict --ignore-missing-imports
tidy build-lint '-clang-analyzer-*' .
