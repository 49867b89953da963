#!/usr/bin/env bash
# Tests navbench with other programs: Slurm, Chromium, pandas, R, LaTeX, dpkg and CMake. It also
# tests the Python module and its wheel, and runs the commands in the docs.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

require_build_tools libgtest-dev=gtest/gtest.h python3=python3 chromium=chromium r-base-core=Rscript munge=/usr/sbin/munged \
  slurmctld=/usr/sbin/slurmctld slurmd=/usr/sbin/slurmd slurm-client=sbatch \
  texlive-latex-recommended=/usr/share/texlive/texmf-dist/tex/latex/booktabs/booktabs.sty poppler-utils=pdffonts
require_plotting
require_python_module
require python3-scipy=py:scipy python3-skimage=py:skimage python3-pip=/usr/lib/python3/dist-packages/pip

# Debian 12 has no scikit-build-core. It is pure Python, so any interpreter can use the copy that is fetched here.
backend=$root/build-backend
if ! PYTHONPATH=$backend/packages /usr/bin/python3 -c 'import scikit_build_core' 2>/dev/null; then
  if has_command micromamba; then
    micromamba create --quiet --yes --prefix "$backend" --channel conda-forge python=3.11 'scikit-build-core>=0.10' >&2
    ln -s lib/python3.11/site-packages "$backend/packages"
  else
    /usr/bin/python3 -m pip install --quiet --target "$backend/packages" 'scikit-build-core>=0.10' >&2
  fi
fi
export NAVBENCH_BUILD_BACKEND=$backend/packages

build "$root/build" all -DNAVBENCH_TESTS=ON "-DNAVBENCH_WERROR=${CI:-OFF}" "${python_options[@]}"
cd "$root/tests/scripts"
printf '%s\n' test_docs test_slurm test_browser test_other_programs test_python |
  xargs -n 1 -P "$(cores)" /usr/bin/python3 -B -m unittest -v
/usr/bin/python3 -B -m unittest -v test_install test_wheel # They build, which would disturb the others.
