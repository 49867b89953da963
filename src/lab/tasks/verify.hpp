#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "lab/config/plan.hpp"
#include "lab/judge/judges.hpp"

namespace navbench {

// A CSV of paths that another program made; see docs/outside-programs.md.
struct Submission {
  std::filesystem::path file;
  Selection selection;  // the scenarios that its rows refer to, or only where to find maps
  Endpoints endpoints = Endpoints::center;

  // For files without these columns.
  std::optional<Model> model;
  double radius = 0;
};

struct Verdicts {
  std::vector<Row> rows;           // in file order
  std::vector<std::size_t> lines;  // by row
  std::vector<HashedFile> inputs;
  Json scenarios = Json::array();  // as in the record of a run
};

// Checks and scores every path. Throws InputError.
Verdicts verify(const Submission& submission, const Notify& notify);

}  // namespace navbench
