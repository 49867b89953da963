#!/usr/bin/env bash
# Installs what is missing, builds build/navbench and the Python module, and runs `navbench run ARGS`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
NAVBENCH_MAY_INSTALL=yes

# shellcheck disable=SC2119
require_build_tools
require_python_module
build "$root/build" all "${python_options[@]}"
exec "$root/build/navbench" run "$@"
