#include "algorithms/plane/tra/channel_search.hpp"

#include <algorithm>

namespace navbench {

std::vector<Parameter> ChannelSearch::parameters() {
  using Kind = Parameter::Kind;
  return {{"f", "10", "go on for this many times the effort of the first path", Kind::real, 1, kInfinity},
          {"clock", "expansions", "what f measures", Kind::choice, 0, 0, {"expansions", "time"}},
          Parameter::flag("defer", "true", "expand no triangle twice before the first path"),
          Parameter::flag("prune", "true", "set aside channels that reach a corner by a longer way than another"),
          {"nodes", "inf", "stop after generating this many nodes", Kind::integer, 1, kInfinity},
          {"memory", "48", "stop when the search holds this many megabytes", Kind::real, 0, 1e5}};
}

ChannelSearch::ChannelSearch(const NavMesh& nav, const Settings& settings)
    : nav_(nav),
      effort_factor_(settings.real("f")),
      effort_is_time_(settings.text("clock") == "time"),
      defer_(settings.flag("defer")),
      prune_(settings.flag("prune")),
      max_nodes_(settings.count("nodes")),
      max_bytes_(settings.real("memory") * 1e6),
      expanded_(nav.mesh().triangle_count()),
      best_at_corner_(nav.mesh().vertex_count()),
      disc_funnel_(nav.mesh()) {}

void ChannelSearch::DeferredList::reset(bool use) {
  in_use = use;
  least_f = kInfinity;
  entries.clear();
}

void ChannelSearch::DeferredList::put(Open::Entry entry) {
  entries.push_back(entry);
  least_f = std::min(least_f, entry.key);
}

void ChannelSearch::DeferredList::return_to(Open& open) {
  for (const auto& [f, id] : entries) open.push(f, id);
  reset(false);
}

void ChannelSearch::begin(const MeshQuery& query, const SearchClock& clock, Answer& answer) {
  query_ = query;
  clock_ = &clock;
  answer_ = &answer;
  best_length_ = effort_budget_ = kInfinity;
  stopped_ = false;
  chains_.reset(query.start.point);
  nodes_.clear();
  open_.clear();
  deferred_.reset(defer_);
  dominated_.reset(prune_);
  expanded_.clear();
  best_at_corner_.reset();
  if (query.start.triangle == query.goal.triangle) {
    offer(kRoot, kNo<EdgeId>, kNo<EdgeId>, {FunnelChains::kStart, FunnelChains::kStart, FunnelChains::kStart});
  }
}

void ChannelSearch::offer(NodeId parent, EdgeId first, EdgeId entry, const Funnel& funnel) {
  // A disc's path is longer than a point's by at least its radius times the point's turning.
  const double turning = query_.radius > 0 ? turning_to_apex(parent, funnel.apex) : 0;
  const double f = chains_.bound(funnel, query_.goal.point) + query_.radius * turning;
  if (!can_improve(f)) return;
  const NodeId id = nodes_.add(
      {funnel, first, entry, parent, parent == kRoot ? FunnelChains::kStart : nodes_[parent].compared_up_to, turning});
  if (deferred_.in_use && entry != kNo<EdgeId> && expanded_.contains(triangle_of(entry))) {
    deferred_.put({f, id});
  } else {
    open_.push(f, id);
  }
}

// Chords stand in for angles, which they never exceed.
double ChannelSearch::turning_to_apex(NodeId parent, TurnId apex) const {
  const TurnId known = parent == kRoot ? FunnelChains::kStart : nodes_[parent].funnel.apex;
  double turning = parent == kRoot ? 0 : nodes_[parent].turning;
  const auto heading_into = [&](const TurningPoint& turn) {
    const TurningPoint& before = chains_[turn.previous];
    return real(turn.point - before.point) * (1 / (turn.distance - before.distance));
  };
  for (TurnId turn = apex; turn != known && chains_[turn].previous != FunnelChains::kStart;
       turn = chains_[turn].previous) {
    turning += distance(heading_into(chains_[chains_[turn].previous]), heading_into(chains_[turn]));
  }
  return turning;
}

std::optional<ChannelSearch::NodeId> ChannelSearch::next() {
  answer_->statistics.note_open(open_.size() + deferred_.entries.size() + dominated_.entries.size());
  while (!stopped_) {
    const bool exhausted = open_.empty() || !can_improve(open_.top().key);
    if (deferred_.in_use && (exhausted || has_path())) {
      deferred_.return_to(open_);
      continue;
    }
    if (exhausted) {
      if (!can_improve(dominated_.least_f)) break;
      dominated_.return_to(open_);
      continue;
    }
    const Open::Entry least = open_.pop();
    current_f_ = least.key;
    if (reaches_goal(least.value)) return least.value;
    Node& node = nodes_[least.value];
    if (deferred_.in_use && expanded_.contains(triangle_of(node.entry))) {
      deferred_.put(least);
    } else if (!dominated_.in_use || !is_dominated(node) || deferred_.in_use) {
      return least.value;
    } else if (query_.radius > 0) {
      dominated_.put(least);
    }
  }
  return std::nullopt;
}

// Of equal ways to a corner the first is kept, or symmetric obstacles would double the channels at every turn. That
// loses nothing, because a channel claims a corner only if it also holds every corner before it.
bool ChannelSearch::is_dominated(Node& node) {
  for (TurnId id = node.funnel.apex; id != node.compared_up_to; id = chains_[id].previous) {
    const TurningPoint& turn = chains_[id];
    const BestAtCorner& claim = best_at_corner_[turn.vertex];
    const double tie = turn.distance * 1e-13;
    if (turn.distance > claim.distance + tie) return true;
    if (turn.distance >= claim.distance - tie && chains_[turn.previous].point != claim.from) return true;
  }
  for (TurnId id = node.funnel.apex; id != node.compared_up_to; id = chains_[id].previous) {
    best_at_corner_[chains_[id].vertex] = {chains_[id].distance, chains_[chains_[id].previous].point};
  }
  node.compared_up_to = node.funnel.apex;
  return false;
}

bool ChannelSearch::may_expand(NodeId id) {
  std::uint64_t& expanded = answer_->statistics.expanded;
  const double effort =
      effort_is_time_ && has_path() ? static_cast<double>(clock_->elapsed()) : static_cast<double>(expanded);
  stopped_ = stopped_ || effort >= effort_budget_ || nodes_.size() >= max_nodes_ ||
             static_cast<double>(memory_bytes()) >= max_bytes_ ||
             clock_->expired_at(expanded + 1, [&] { return describe(id); });
  if (stopped_) {
    open_.push(current_f_, id);
    return false;
  }
  ++expanded;
  expanded_.insert(triangle_of(nodes_[id].entry));
  return true;
}

// g is the length of the string up to the funnel's apex.
Expansion ChannelSearch::describe(NodeId id) const {
  const Node& node = nodes_[id];
  return {number(id),
          number(node.parent),
          nav_.mesh().corners(triangle_of(node.entry)),
          chains_[node.funnel.apex].distance,
          current_f_,
          nav_.lattice().scale()};
}

void ChannelSearch::list_branch(NodeId id) {
  channel_.clear();
  branch_.clear();
  for (; id != kRoot && nodes_[id].entry != kNo<EdgeId>; id = nodes_[id].parent) branch_.push_back(id);
  std::ranges::reverse(branch_);
}

void ChannelSearch::keep_if_best(NodeId id) {
  chains_.list(chains_.last_turn(nodes_[id].funnel, query_.goal.point), turns_);
  disc_funnel_.pull(query_, channel_, turns_, candidate_);
  const double length = query_.radius == 0 ? current_f_ : path_length(candidate_);
  if (!has_path()) {
    answer_->first_time_ns = clock_->elapsed();
    answer_->first_length = length;
    const double effort = effort_is_time_ ? static_cast<double>(*answer_->first_time_ns)
                                          : static_cast<double>(answer_->statistics.expanded);
    effort_budget_ = effort_factor_ * std::max(effort, 1.0);
    stopped_ = effort_factor_ == 1;
  }
  if (length >= best_length_) return;
  best_length_ = length;
  best_node_ = id;
  std::swap(answer_->path, candidate_);
}

std::size_t ChannelSearch::memory_bytes() const {
  return chains_.bytes() + nodes_.size() * (sizeof(Node) + sizeof(Open::Entry));
}

bool ChannelSearch::finish() {
  answer_->hit_cap = stopped_;
  answer_->statistics.generated = nodes_.size();
  answer_->statistics.memory_bytes = memory_bytes();
  answer_->proven = has_path() && (open_.empty() || !can_improve(open_.top().key)) && !can_improve(deferred_.least_f) &&
                    !can_improve(dominated_.least_f);
  return has_path();
}

}  // namespace navbench
