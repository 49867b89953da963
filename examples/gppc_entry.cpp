// A whole competition entry: Dijkstra's algorithm behind the protocol that `gppc:run=PATH` speaks.
//
//   c++ -std=c++20 -O2 examples/gppc_entry.cpp -o entry
//   navbench run scenarios/maze.map.scen -a astar,gppc:run=./entry

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <queue>
#include <string>
#include <vector>

namespace {

struct Map {
  int width = 0;
  int height = 0;
  std::string cells;

  bool is_free(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] == '.';
  }
};

struct Route {
  std::vector<int> cells;
  double length = 0;
};

Map read_map(const std::string& name) {
  std::ifstream file(name);
  Map map;
  std::string word;
  file >> word >> word >> word >> map.height >> word >> map.width >> word;
  while (file >> word) map.cells += word;
  return map;
}

// Replace this with your own algorithm. navbench asks only for paths that exist.
Route find_route(const Map& map, int start, int goal) {
  std::vector<double> distance(map.cells.size(), INFINITY);
  std::vector<int> parent(map.cells.size(), -1);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  distance[start] = 0;
  for (open.emplace(0, start); open.top().second != goal;) {
    const auto [reached, cell] = open.top();
    open.pop();
    const int x = cell % map.width;
    const int y = cell / map.width;
    for (int step = 0; step < 9 && reached == distance[cell]; ++step) {
      const int dx = step % 3 - 1;
      const int dy = step / 3 - 1;
      if (!map.is_free(x + dx, y + dy) || !map.is_free(x + dx, y) || !map.is_free(x, y + dy)) continue;
      const int next = cell + dy * map.width + dx;
      if (reached + std::hypot(dx, dy) >= distance[next]) continue;
      distance[next] = reached + std::hypot(dx, dy);
      parent[next] = cell;
      open.emplace(distance[next], next);
    }
  }
  Route route{{}, distance[goal]};
  for (int cell = goal; cell != -1; cell = parent[cell]) route.cells.push_back(cell);
  std::reverse(route.cells.begin(), route.cells.end());
  return route;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  // An entry with an index would write it to index_data/ here.
  if (argc == 3 && arguments[1] == "-pre") return 0;
  if (argc != 4) return 1;

  const Map map = read_map(arguments[2]);
  std::ifstream scenario(arguments[3]);
  std::ofstream timings("result.csv");
  std::ofstream paths("run.stdout");
  timings << "map,scen,experiment_id,path_size,path_length,ref_length,time_cost,20steps_cost,max_step_time\n";

  std::string skipped;
  std::getline(scenario, skipped);
  int start_x = 0;
  int start_y = 0;
  int goal_x = 0;
  int goal_y = 0;
  for (int id = 0;
       scenario >> skipped >> skipped >> skipped >> skipped >> start_x >> start_y >> goal_x >> goal_y >> skipped;
       ++id) {
    const auto began = std::chrono::steady_clock::now();
    const Route route = find_route(map, start_y * map.width + start_x, goal_y * map.width + goal_x);
    const auto time = std::chrono::nanoseconds(std::chrono::steady_clock::now() - began).count();

    // Flushing each line tells navbench that the entry is alive, and keeps its answers if it dies.
    timings << std::setprecision(12) << arguments[2] << ',' << arguments[3] << ',' << id << ',' << route.cells.size()
            << ',' << route.length << ",0," << time << ',' << time << ',' << time << std::endl;
    if (arguments[1] != "-check") continue;
    paths << start_x << ' ' << start_y << ' ' << goal_x << ' ' << goal_y << " valid " << route.cells.size();
    for (const int cell : route.cells) paths << ' ' << cell % map.width << ' ' << cell / map.width;
    paths << ' ' << route.length << std::endl;
  }
}
