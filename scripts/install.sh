#!/usr/bin/env bash
# Builds everything, and installs navbench under PREFIX, or else packs build/navbench_*.deb.
# usage: install.sh PREFIX | --deb
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

if [[ $# != 1 || ($1 == -* && $1 != --deb) ]]; then
  sed -n '2,3s/^# //p' "$0" >&2
  exit 2
fi
require_build_tools python3=python3
require_python_module
build "$root/build" all "${python_options[@]}"
if [[ $1 == --deb ]]; then
  require dpkg-dev=dpkg-shlibdeps file=file
  (cd "$root/build" && cpack)
else
  require_plotting
  cmake --install "$root/build" --prefix "$1"
fi
