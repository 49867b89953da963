#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer and the sanitizers, one on each core, for so many seconds each. An input that
# breaks one is left in build-fuzz/found/; once it is mended, add it to that parser's folder in tests/fuzz/seeds/.
# usage: fuzz.sh [SECONDS [PARSER...]]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

seconds=${1:-600}
seeds=$root/tests/fuzz/seeds
folder=$root/build-fuzz
# shellcheck disable=SC2119
require_build_tools
require_clang
build "$folder" navbench_fuzz -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
  -DNAVBENCH_SANITIZE=address -DNAVBENCH_ASSERTIONS=ON -DNAVBENCH_FUZZ=ON

fuzz() {
  mkdir -p "$folder/corpus/$1" "$folder/found"
  NAVBENCH_PARSER=$1 "$folder/navbench_fuzz" -max_total_time="$seconds" -max_len=4096 -timeout=25 \
    -artifact_prefix="$folder/found/$1-" "$folder/corpus/$1" "$seeds/$1" 2>"$folder/$1.log" || {
    echo "$1 failed; see $folder/$1.log"
    return 1
  }
  echo "$1: $(tail -n 1 "$folder/$1.log")"
}
export -f fuzz
export seconds seeds folder
if (($# > 1)); then printf '%s\n' "${@:2}"; else ls "$seeds"; fi | xargs -P "$(cores)" -I {} bash -c 'fuzz {}'
