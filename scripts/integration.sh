#!/usr/bin/env bash
# Tests navbench with other programs: Slurm, Chromium, pandas, R, LaTeX, dpkg and CMake. It also
# runs the commands in the docs.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

require_build_tools python3=python3 chromium=chromium r-base-core=Rscript munge=/usr/sbin/munged \
  slurmctld=/usr/sbin/slurmctld slurmd=/usr/sbin/slurmd slurm-client=sbatch \
  texlive-latex-recommended=/usr/share/texlive/texmf-dist/tex/latex/booktabs/booktabs.sty poppler-utils=pdffonts
require_plotting
build "$root/build" all "-DNAVBENCH_WERROR=${CI:-OFF}"
cd "$root/tests/scripts"
python3 -B -m unittest -v test_docs test_install test_other_programs test_slurm
