#include "algorithms/grid/agents/explorer.hpp"

#include <fmt/format.h>

namespace navbench {
namespace {

// Whether an edit and its undoing leave the index as it was. Any other may come out as another that is as good, and
// then a walk would depend on those before it.
bool has_no_history(const IndexReport& index) { return is_form_of_map(index.name); }

bool overlap(CellBox a, CellBox b) {
  return a.least.x < b.most.x && b.least.x < a.most.x && a.least.y < b.most.y && b.least.y < a.most.y;
}

CellBox box_of(Cell cell) { return {cell, cell.stepped(kSouthEast)}; }

}  // namespace

// One query: the agent looks, plans where it must, and takes a step.
class Explorer::Walk {
 public:
  Walk(Explorer& explorer, WalkRecord& record, const Agent::Request& request, Answer& answer)
      : explorer_(explorer), record_(record), request_(request), answer_(answer), walk_(request.start, answer.path) {}

  Status run() {
    answer_.calls = 0;
    answer_.has_shortest_steps = true;
    if (!std::exchange(record_.has_first_look, true)) look_at(view());
    while (walk_.at() != request_.goal) {
      if (has_surprise() || rest_.empty()) {
        request_.clock.begin_call();
        ++answer_.calls;
        const Status status = call();
        request_.clock.end_call(status == Status::ok && !rest_.empty());
        if (status != Status::ok) return status;
        const std::uint64_t max_steps = explorer_.agent_ != nullptr ? explorer_.agent_->max_steps() : kDefaultMaxSteps;
        if (must_give_up(walk_, max_steps, request_.clock, answer_)) return Status::limit;
      }
      if (!rest_.empty()) step();
    }
    return Status::ok;
  }

 private:
  const GridMap& cells() const { return *explorer_.cells_; }
  CellBox view() const { return box_of(walk_.at()).grown(explorer_.sight_, cells().width(), cells().height()); }

  bool has_surprise() const {
    return next_surprise_ < record_.surprises.size() && record_.surprises[next_surprise_].step == walk_.steps();
  }

  void look_at(CellBox part) {
    const CellBox box = explorer_.known_.find_surprises(part, view());
    if (!box.empty()) record_.surprises.push_back({walk_.steps(), box});
  }

  // At the row and the column that the last step brought into sight.
  void look_ahead(CellBox seen) {
    const CellBox now = view();
    CellBox column = now;
    if (now.least.y < seen.least.y) look_at({now.least, {now.most.x, column.least.y = seen.least.y}});
    if (now.most.y > seen.most.y) look_at({{now.least.x, column.most.y = seen.most.y}, now.most});
    if (now.least.x < seen.least.x) look_at({column.least, {seen.least.x, column.most.y}});
    if (now.most.x > seen.most.x) look_at({{seen.most.x, column.least.y}, column.most});
  }

  void step() {
    const unsigned direction = rest_.front().direction;
    // All that a step depends on is in sight, so one that is legal here is legal on the true map.
    if (!cells().can_step(walk_.at(), direction)) {
      throw WrongAnswer(fmt::format("gave a path that takes a step that is not legal, from ({}, {})",
                                    walk_.at().centre().x, walk_.at().centre().y));
    }
    if (++steps_of_run_ == rest_.front().steps) {
      rest_ = rest_.subspan(1);
      steps_of_run_ = 0;
    }
    const std::size_t taken = walk_.steps();
    if (taken < record_.directions.size() && record_.directions[taken] == direction) return walk_.go({direction, 1});

    record_.directions.resize(taken);
    record_.directions.push_back(static_cast<std::uint8_t>(direction));
    record_.surprises.resize(next_surprise_);
    const CellBox seen = view();
    walk_.go({direction, 1});
    look_ahead(seen);
  }

  // What a game would do in one frame.
  Status call() {
    for (; has_surprise(); ++next_surprise_) learn(record_.surprises[next_surprise_].box);
    return rest_.empty() ? plan() : Status::ok;
  }

  // No step has opened or become cheaper. So if the rest of the path costs what it did, it is as good as it was.
  void learn(CellBox box) {
    const int reach = cells().is_narrowed() ? static_cast<int>(std::ceil(explorer_.radius_)) + 2 : 1;
    const CellBox affected = box.grown(reach, cells().width(), cells().height());
    const double cost = explorer_.costs_ != nullptr ? price_rest_within(affected) : 0;
    explorer_.known_.learn(box, view());
    if (explorer_.world_->update(explorer_.known_.tiles(), box)) explorer_.drop_planner();
    if (price_rest_within(affected) != cost) rest_ = {};
    if (explorer_.agent_ != nullptr && has_begun_) explorer_.agent_->notice(affected);
  }

  // Of the steps from cells in the box. Without terrain costs, a legal step counts as 0.
  double price_rest_within(CellBox box) const {
    double cost = 0;
    Cell from = walk_.at();
    int skipped = steps_of_run_;
    for (const auto [direction, all_steps] : rest_) {
      const int steps = all_steps - std::exchange(skipped, 0);
      CellBox run = box_of(from);
      run.take_in(from.stepped(direction, steps));
      for (int step = 0; step < steps && overlap(run, box); ++step) {
        const Cell cell = from.stepped(direction, step);
        if (!overlap(box_of(cell), box)) continue;
        if (!cells().can_step(cell, direction)) return kInfinity;
        if (explorer_.costs_ != nullptr) cost += explorer_.costs_->step(cells().id(cell), direction);
      }
      from = from.stepped(direction, steps);
    }
    return cost;
  }

  Status plan() {
    if (!explorer_.planner_) {
      explorer_.make_planner();
      has_begun_ = false;
    }
    explorer_.piece_.clear();
    const Status status = explorer_.agent_ != nullptr ? ask_agent(*explorer_.agent_) : ask_planner();
    const bool is_proven = std::exchange(answer_.proven, false);
    answer_.has_shortest_steps = answer_.has_shortest_steps && is_proven;
    rest_ = explorer_.piece_.runs();
    steps_of_run_ = 0;
    return status;
  }

  Status ask_agent(Agent& agent) {
    const Agent::Request request{request_.query, walk_.at(), request_.goal, request_.clock};
    if (!cells().walkable(request.goal) || !agent.connects(request.start, request.goal)) return Status::no_path;
    if (!std::exchange(has_begun_, true)) agent.begin_walk(request);
    return agent.plan_piece(request, explorer_.piece_, answer_) ? Status::ok : Status::limit;
  }

  Status ask_planner() {
    Answer& plan = explorer_.plan_;
    plan.clear();
    const Status status = explorer_.planner_->find_path(
        {walk_.at().centre(), request_.goal.centre(), request_.query.radius}, request_.clock.without_calls(), plan);
    answer_.add_effort(plan);
    answer_.proven = plan.proven;
    answer_.hit_cap = plan.hit_cap;
    answer_.note = plan.note;
    // A goal on other ground than the agent's has turned out to be a wall.
    if (status == Status::invalid_endpoint) return Status::no_path;
    if (status == Status::ok && explorer_.piece_.assign(plan.path, walk_.at(), cells()) != request_.goal)
      throw WrongAnswer("gave a path that does not end at the goal");
    return status;
  }

  Explorer& explorer_;
  WalkRecord& record_;
  const Agent::Request& request_;
  Answer& answer_;
  WalkWriter walk_;
  std::span<const StraightRun> rest_;  // of the piece
  int steps_of_run_ = 0;               // taken, of the first of those
  std::size_t next_surprise_ = 0;
  bool has_begun_ = false;
};

Explorer::Explorer(World& truth, const TileMap* tiles, int sight, double radius, MakePlanner make)
    : true_cells_(truth.narrowed(radius).grid()),
      sight_(sight),
      radius_(radius),
      make_planner_(std::move(make)),
      known_({truth.grid(), tiles}) {
  if (const double needed = std::ceil(radius + 0.5); sight < needed)
    throw Unsupported(fmt::format(
        "a disc of this radius could step into a wall that it has not seen; give --sight {} or more", needed));
  build_world();
  reports_ = world_->reports();
}

void Explorer::build_world() {
  drop_planner();
  world_.emplace(known_.tiles(), true_cells_.rule()).expect_edits();
  World& searched = world_->narrowed(radius_);
  cells_ = &searched.grid();
  make_planner_(*world_);
  costs_ = searched.rule().is_uniform() ? nullptr : &searched.index<StepCosts>();
  world_->begin_updates(radius_);
  make_planner();
}

void Explorer::drop_planner() {
  agent_ = nullptr;
  planner_.reset();
}

void Explorer::make_planner() {
  planner_ = make_planner_(*world_);
  agent_ = dynamic_cast<Agent*>(planner_.get());
}

void Explorer::forget() {
  const CellBox learnt = known_.learnt();
  const bool is_blank_as_before = known_.forget();
  const bool has_walked = std::exchange(has_walked_, false);
  if (!planner_ || !is_blank_as_before || (has_walked && !std::ranges::all_of(reports_, has_no_history)))
    return build_world();
  if (!learnt.empty() && world_->update(known_.tiles(), learnt)) build_world();
}

void Explorer::begin_query(WalkRecord& record) {
  forget();
  record_ = &record;
}

Status Explorer::find_path(const Query& query, const SearchClock& clock, Answer& answer) {
  if (record_ == nullptr) begin_query(own_record_ = {});
  WalkRecord& record = *std::exchange(record_, nullptr);
  const auto start = true_cells_.walkable_cell_at(query.start);
  const auto goal = true_cells_.walkable_cell_at(query.goal);
  if (!start || !goal) return Status::invalid_endpoint;
  has_walked_ = true;
  known_.start_at(*start);
  const Status status = Walk(*this, record, {query, *start, *goal, clock}, answer).run();
  answer.calls = std::max<std::uint64_t>(answer.calls, 1);
  return status;
}

}  // namespace navbench
