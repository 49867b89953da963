// A*, which is right but for the everyday bug that it is given.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <queue>
#include <string_view>
#include <utility>
#include <vector>

#include <navbench/plugin.h>

namespace {

class BuggyAStar {
 public:
  BuggyAStar(const navbench_grid& grid, std::string_view bug)
      : grid_(grid),
        bug_(bug),
        parent_mask_(bug == "cell-in-16-bits" ? UINT16_MAX : INT32_MAX),
        search_mask_(bug == "counter-in-8-bits"   ? UINT8_MAX
                     : bug.starts_with("counter") ? UINT16_MAX
                                                  : UINT32_MAX),
        infinity_(bug == "infinity-is-99999" ? 99999 : 1e300),
        max_open_(bug == "open-list-of-1024" ? 1024 : SIZE_MAX),
        diagonal_(bug == "manhattan" ? 2 : grid.diagonal_cost),
        nodes_(static_cast<std::size_t>(grid.width) * grid.height) {}

  int find_path(const navbench_query& query, navbench_answer& answer) {
    search_ = (search_ + 1) & search_mask_;
    if (search_ == 0 && bug_ == "counter-skips-zero") search_ = 1;
    if (bug_ != "open-list-kept") open_ = {};
    goal_ = query.goal_place;
    reach(query.start_place, query.start_place, 0);
    while (!open_.empty()) {
      const int cell = open_.top().second;
      open_.pop();
      if (cell == goal_) return trace_path(query.start_place, answer);
      if (std::exchange(nodes_[cell].is_closed, true)) continue;
      for (int direction = 0; direction < 8; ++direction) {
        if ((grid_.moves[cell] >> direction & 1) == 0) continue;
        reach(cell + navbench_step_y[direction] * grid_.width + navbench_step_x[direction], cell,
              nodes_[cell].g + navbench_step_cost(&grid_, cell, direction));
      }
    }
    return NAVBENCH_NO_PATH;
  }

 private:
  struct Node {
    double g = 0;
    int parent = 0;
    std::uint32_t search = 0;
    bool is_closed = false;
  };
  using Entry = std::pair<double, int>;

  void reach(int cell, int parent, double g) {
    Node& node = nodes_[cell];
    if (node.search != search_) node = {infinity_, 0, search_};
    if (g >= node.g || open_.size() >= max_open_) return;
    node = {g, parent & parent_mask_, search_};
    const int dx = std::abs(cell % grid_.width - goal_ % grid_.width);
    const int dy = std::abs(cell / grid_.width - goal_ / grid_.width);
    open_.emplace(g + dx + dy + std::min(dx, dy) * (diagonal_ - 2), cell);
  }

  int trace_path(int start, navbench_answer& answer) {
    const std::size_t max_points = bug_ == "path-of-4096" ? 4096 : nodes_.size();
    const int max_coordinate = bug_ == "coordinate-in-10-bits" ? 1023 : INT32_MAX;
    path_.clear();
    for (int cell = goal_; path_.size() < max_points; cell = nodes_[cell].parent) {
      const auto place = std::div(cell, grid_.width);
      path_.push_back({(place.rem & max_coordinate) + 0.5, (place.quot & max_coordinate) + 0.5});
      if (cell == start) break;
    }
    std::reverse(path_.begin(), path_.end());
    answer.points = path_.data();
    answer.point_count = path_.size();
    return NAVBENCH_OK;
  }

  const navbench_grid& grid_;
  std::string_view bug_;
  int parent_mask_;
  std::uint32_t search_mask_;
  double infinity_;
  std::size_t max_open_;
  double diagonal_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  std::vector<navbench_point> path_;
  std::uint32_t search_ = 0;
  int goal_ = 0;
};

}  // namespace

const navbench_algorithm* navbench_plugin() {
  static const navbench_parameter bug{"bug", "", "", 0, 0};
  static const navbench_algorithm algorithm{
      .version = NAVBENCH_PLUGIN_VERSION,
      .name = "buggy A*",
      .bound = 1,
      .parameters = &bug,
      .parameter_count = 1,
      .make_planner = [](const navbench_setup* setup, const void*, void** planner) -> const char* {
        *planner = new BuggyAStar(*setup->grid, setup->texts[0]);
        return nullptr;
      },
      .free_planner = [](void* planner) { delete static_cast<BuggyAStar*>(planner); },
      .find_path =
          [](const navbench_setup*, void* planner, const navbench_query* query, navbench_answer* answer) {
            return static_cast<BuggyAStar*>(planner)->find_path(*query, *answer);
          }};
  return &algorithm;
}
