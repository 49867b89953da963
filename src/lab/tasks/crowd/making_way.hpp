#pragma once

#include <functional>

#include "lab/tasks/crowd/crowd.hpp"

namespace navbench {

// Units push past those at rest only where there is room. So a group that rests in a narrow passage walks on ahead of
// one that it holds up, waits on the next open ground until that one has passed, and goes back.
class MakingWay {
 public:
  using FindLine = std::function<std::vector<Point>(Point from, Point to, double radius)>;

  MakingWay(const WallField& walls, Crowd& crowd, FindLine find_line)
      : walls_(walls), crowd_(crowd), find_line_(std::move(find_line)) {}

  // Returns a group that it has given a new goal, if any.
  const Group* redirect_one();

 private:
  const Unit* held_up_front_of(const Group& group) const;
  Group* resting_beside(const Unit& unit) const;
  bool send_ahead(Group& resting, const Unit& front);

  const WallField& walls_;
  Crowd& crowd_;
  FindLine find_line_;
};

}  // namespace navbench
