#pragma once

#include "lab/judge/optima.hpp"

namespace navbench {

// Of one map, as it stands. Each model's are built at their first use.
class Judges {
 public:
  Judges(engine::Map& map, Endpoints endpoints, bool chords = false, ChooseSolvers choose = usual_solvers)
      : map_(map), endpoints_(endpoints), chords_(chords), choose_solvers_(choose) {}

  Judge& operator[](Model model) {
    Judge& judge = judges_.try_emplace(model, map_.world(), model, endpoints_, chords_).first->second;
    if (map_.content().is_grid()) judge.set_tiles(map_.content().tiles());
    return judge;
  }
  Optima& optima(Model model) {
    return optima_.try_emplace(model, map_, (*this)[model], choose_solvers_).first->second;
  }

 private:
  engine::Map& map_;
  Endpoints endpoints_;
  bool chords_;
  ChooseSolvers choose_solvers_;
  std::map<Model, Judge> judges_;
  std::map<Model, Optima> optima_;
};

}  // namespace navbench
