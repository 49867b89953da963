// Goes straight to the goal, which is right in an open room, but for the fault that it is given.

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <vector>

#include <navbench/plugin.h>

namespace {

bool loads_with(std::string_view fault) {
  const char* const given = std::getenv("FAULT_IN_LOADING");
  return given != nullptr && given == fault;
}

constexpr std::chrono::milliseconds kDelay{2};

void work_for_a_while() {
  for (timespec used{}; std::chrono::nanoseconds(used.tv_nsec) < kDelay;) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
}

int find_path(const navbench_setup* setup, void* /*planner*/, const navbench_query* query, navbench_answer* answer) {
  static std::vector<navbench_point> path;
  path = {query->start, query->goal};
  const std::string_view fault = query->start.y < 1 || setup->values[1] == 1 ? setup->texts[0] : "";
  if (fault == "crash") std::abort();
  if (fault == "exit") std::_Exit(0);
  if (fault == "throw") throw std::runtime_error("no luck");
  if (fault == "print") std::puts("noise");
  if (fault == "sleep") std::this_thread::sleep_for(kDelay);
  if (fault == "thread") std::thread(work_for_a_while).join();
  if (fault == "detour") path.insert(path.begin(), {query->start, {query->start.x, query->start.y + 1}});
  if (fault == "corner") path = {query->start, {2.5, 0.5}, {3.5, 1.5}, {4.5, 0.5}, query->goal};
  if (fault == "give-up") return NAVBENCH_NO_PATH;
  while (fault == "hang") std::this_thread::sleep_for(std::chrono::seconds(1));
  while (fault == "slow") {
    if (query->must_stop(query) != 0) return NAVBENCH_LIMIT;
  }
  static std::uint64_t calls = 0;
  if (fault == "remember") answer->expanded = ++calls;
  answer->points = path.data();
  answer->point_count = fault == "no-points" ? 0 : path.size();
  answer->counters[0] = setup->mesh != nullptr ? setup->mesh->wall_count : setup->grid->width;
  return NAVBENCH_OK;
}

const char* build_index(const navbench_setup* setup, void** /*index*/) {
  const std::string_view fault = setup->texts[0];
  if (fault == "crash-in-build") std::abort();
  return fault == "refuse" ? "it does not like this map" : nullptr;
}

}  // namespace

const navbench_algorithm* navbench_plugin() {
  static const navbench_parameter parameters[] = {{"fault", "", "", 0, 0}, {"always", "0", "", 0, 1}};
  static const char* const counter = "size";
  if (loads_with("crash")) std::abort();
  static const navbench_algorithm algorithm{.version = loads_with("version") ? 99 : NAVBENCH_PLUGIN_VERSION,
                                            .name = "faulty",
                                            .model = loads_with("plane") ? NAVBENCH_PLANE : NAVBENCH_GRID,
                                            .bound = loads_with("bound") ? 0.5 : 1.2,
                                            .parameters = parameters,
                                            .parameter_count = 2,
                                            .counters = &counter,
                                            .counter_count = 1,
                                            .build_index = build_index,
                                            .find_path = find_path};
  return &algorithm;
}
