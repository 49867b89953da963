#include "core/search/agent.hpp"

namespace navbench {

bool Agent::connect(const Request& request, Answer& answer) {
  WalkWriter walk(request.start, answer.path);
  begin_walk(request);
  if (request.start == request.goal) {
    answer.proven = is_optimal();
    return true;
  }
  for (;; ++answer.calls) {
    piece_.clear();
    const bool has_planned = plan_piece({request.query, walk.at(), request.goal, request.clock}, piece_, answer);
    request.clock.end_call(!piece_.empty());
    if (!has_planned) return false;
    for (const StraightRun run : piece_.runs()) walk.go(run);
    if (walk.at() == request.goal) return true;
    if (must_give_up(walk, max_steps_, request.clock, answer)) return false;
    request.clock.begin_call();
  }
}

}  // namespace navbench
