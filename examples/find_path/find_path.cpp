// usage: find_path MAP SPEC START_X START_Y GOAL_X GOAL_Y

#include <iostream>
#include <string>

#include <navbench/navbench.hpp>

int main(int argc, char** argv) {
  if (argc != 7) {
    std::cerr << "usage: find_path MAP SPEC START_X START_Y GOAL_X GOAL_Y\n";
    return 2;
  }
  try {
    const navbench::Map map(argv[1]);
    navbench::Pathfinder pathfinder(map, argv[2]);
    const navbench::Route route =
        pathfinder.find_path({std::stod(argv[3]), std::stod(argv[4])}, {std::stod(argv[5]), std::stod(argv[6])});
    if (route.status != navbench::Route::Status::ok) {
      std::cout << "no path\n";
      return 1;
    }
    std::cout << "length " << route.length << '\n';
    for (const navbench::Location point : route.points) std::cout << point.x << ' ' << point.y << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
