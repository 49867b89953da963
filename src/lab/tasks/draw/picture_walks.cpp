// The walk of an agent, as an animation. A viewer that has none shows what was known at its end.

#include <fmt/format.h>

#include "core/search/grid_planner.hpp"
#include "lab/tasks/draw/picture.hpp"

namespace navbench {
namespace {

constexpr const char* kUnseen = "#14213d";
constexpr double kUnseenOpacity = 0.55;

double seconds_of(const std::vector<Cell>& walk) {
  constexpr double kStepsASecond = 25;
  return std::clamp(static_cast<double>(walk.size()) / kStepsASecond, 4.0, 30.0);
}

}  // namespace

void Picture::add_unseen(const std::vector<Cell>& walk, const World& cells, int sight) {
  const GridMap& map = cells.grid();
  if (sight >= std::max(map.width(), map.height())) return;
  const std::size_t stages = std::min<std::size_t>(walk.size(), 120);
  IdVector<CellId, std::size_t> seen_in(map.id_count(), stages);
  std::vector<bool> has_stood(map.id_count());
  for (std::size_t step = 0; step < walk.size(); ++step) {
    if (has_stood[number(map.id(walk[step]))]) continue;
    has_stood[number(map.id(walk[step]))] = true;
    CellBox{walk[step], walk[step].stepped(kSouthEast)}
        .grown(sight, map.width(), map.height())
        .for_each(
            [&](Cell cell) { seen_in[map.id(cell)] = std::min(seen_in[map.id(cell)], step * stages / walk.size()); });
  }

  for (std::size_t stage = 1; stage <= stages; ++stage) {
    Figures runs = cell_runs(map, [&](Cell cell) { return seen_in[map.id(cell)] == stage; });
    if (runs.empty()) continue;
    if (stage < stages) svg_.begin_until(static_cast<double>(stage) / static_cast<double>(stages), seconds_of(walk));
    draw_cells(stage < stages ? "not-yet-seen" : "unseen", std::move(runs), cells.frame(),
               {.fill = kUnseen, .opacity = kUnseenOpacity, .has_crisp_edges = true});
    if (stage < stages) svg_.end_until();
  }
  svg_.add_to_legend("#7e8594", fmt::format("never seen, with sight {}", sight));
}

void Picture::add_agent(const std::vector<Cell>& walk, const Frame& frame, const std::string& colour) {
  const std::size_t frame_count = std::min<std::size_t>(walk.size(), 1500);
  Figures frames;
  for (std::size_t i = 0; i <= frame_count; ++i)
    frames.push_back({frame.to_picture(walk[i * (walk.size() - 1) / frame_count].centre())});
  svg_.animate(frames, 7 / svg_.pixels(1), colour, seconds_of(walk));
}

}  // namespace navbench
