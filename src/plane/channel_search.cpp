#include "plane/channel_search.hpp"

#include <algorithm>

namespace navbench {

std::vector<Parameter> ChannelSearch::parameters() {
  using Kind = Parameter::Kind;
  return {{"f", "10", "go on for this many times the effort of the first path", Kind::real, 1, kInfinity},
          {"clock", "expansions", "what f measures", Kind::choice, 0, 0, {"expansions", "time"}},
          Parameter::flag("defer", "true", "expand no triangle twice before the first path"),
          Parameter::flag("prune", "true", "set aside channels that reach a corner by a longer way than another"),
          {"nodes", "inf", "stop after generating this many nodes", Kind::whole, 1, kInfinity},
          {"memory", "48", "stop when the search holds this many megabytes", Kind::real, 0, 1e5}};
}

ChannelSearch::ChannelSearch(const NavMesh& nav, const Settings& settings)
    : nav_(nav),
      effort_factor_(settings.real("f")),
      effort_is_time_(settings.text("clock") == "time"),
      defer_(settings.flag("defer")),
      prune_(settings.flag("prune")),
      most_nodes_(settings.count("nodes")),
      most_bytes_(settings.real("memory") * 1e6),
      expanded_(nav.mesh().triangle_count()),
      claims_(nav.mesh().vertex_count()),
      disc_funnel_(nav.mesh()) {}

void ChannelSearch::Shelf::reset(bool use) {
  in_use = use;
  least_f = kInfinity;
  entries.clear();
}

void ChannelSearch::Shelf::put(Open::Entry entry) {
  entries.push_back(entry);
  least_f = std::min(least_f, entry.key);
}

void ChannelSearch::Shelf::return_to(Open& open) {
  for (const auto& [f, id] : entries) open.push(f, id);
  reset(false);
}

void ChannelSearch::begin(const MeshQuery& query, const Stopwatch& watch, Answer& answer) {
  query_ = query;
  watch_ = &watch;
  answer_ = &answer;
  best_length_ = effort_budget_ = kInfinity;
  stopped_ = false;
  strings_.reset(query.start.point);
  nodes_.clear();
  open_.clear();
  deferred_.reset(defer_);
  outdone_.reset(prune_);
  expanded_.clear();
  claims_.reset();
  if (query.start.triangle == query.goal.triangle) {
    offer(kRoot, kNo<EdgeId>, kNo<EdgeId>, {Strings::kStart, Strings::kStart, Strings::kStart});
  }
}

void ChannelSearch::offer(NodeId parent, EdgeId first, EdgeId entry, const Funnel& funnel) {
  // A disc's path is longer than a point's by at least its radius times the point's turning.
  const double turning = query_.radius > 0 ? turning_to_apex(parent, funnel.apex) : 0;
  const double f = strings_.bound(funnel, query_.goal.point) + query_.radius * turning;
  if (!can_improve(f)) return;
  const NodeId id =
      nodes_.add({funnel, first, entry, parent, parent == kRoot ? Strings::kStart : nodes_[parent].claimed, turning});
  if (deferred_.in_use && entry != kNo<EdgeId> && expanded_.contains(triangle_of(entry))) {
    deferred_.put({f, id});
  } else {
    open_.push(f, id);
  }
}

// Chords stand in for angles, which they never exceed.
double ChannelSearch::turning_to_apex(NodeId parent, BendId apex) const {
  const BendId known = parent == kRoot ? Strings::kStart : nodes_[parent].funnel.apex;
  double turning = parent == kRoot ? 0 : nodes_[parent].turning;
  const auto heading_into = [&](const Bend& bend) {
    const Bend& before = strings_[bend.previous];
    return real(bend.point - before.point) * (1 / (bend.distance - before.distance));
  };
  for (BendId bend = apex; bend != known && strings_[bend].previous != Strings::kStart;
       bend = strings_[bend].previous) {
    turning += distance(heading_into(strings_[strings_[bend].previous]), heading_into(strings_[bend]));
  }
  return turning;
}

std::optional<ChannelSearch::NodeId> ChannelSearch::next() {
  answer_->effort.note_open(open_.size() + deferred_.entries.size() + outdone_.entries.size());
  while (!stopped_) {
    const bool exhausted = open_.empty() || !can_improve(open_.top().key);
    if (deferred_.in_use && (exhausted || has_path())) {
      deferred_.return_to(open_);
      continue;
    }
    if (exhausted) {
      if (!can_improve(outdone_.least_f)) break;
      outdone_.return_to(open_);
      continue;
    }
    const Open::Entry least = open_.pop();
    current_f_ = least.key;
    if (reaches_goal(least.value)) return least.value;
    Node& node = nodes_[least.value];
    if (deferred_.in_use && expanded_.contains(triangle_of(node.entry))) {
      deferred_.put(least);
    } else if (!outdone_.in_use || !is_outdone(node) || deferred_.in_use) {
      return least.value;
    } else if (query_.radius > 0) {
      outdone_.put(least);
    }
  }
  return std::nullopt;
}

// Of equal ways to a corner the first is kept, or symmetric obstacles would double the channels at every turn. That
// loses nothing, because a channel claims a corner only if it also holds every corner before it.
bool ChannelSearch::is_outdone(Node& node) {
  for (BendId id = node.funnel.apex; id != node.claimed; id = strings_[id].previous) {
    const Bend& bend = strings_[id];
    const Claim& claim = claims_[bend.vertex];
    const double tie = bend.distance * 1e-13;
    if (bend.distance > claim.distance + tie) return true;
    if (bend.distance >= claim.distance - tie && strings_[bend.previous].point != claim.from) return true;
  }
  for (BendId id = node.funnel.apex; id != node.claimed; id = strings_[id].previous) {
    claims_[strings_[id].vertex] = {strings_[id].distance, strings_[strings_[id].previous].point};
  }
  node.claimed = node.funnel.apex;
  return false;
}

bool ChannelSearch::may_expand(NodeId id) {
  std::uint64_t& expanded = answer_->effort.expanded;
  const double effort =
      effort_is_time_ && has_path() ? static_cast<double>(watch_->elapsed()) : static_cast<double>(expanded);
  stopped_ = stopped_ || effort >= effort_budget_ || nodes_.size() >= most_nodes_ ||
             static_cast<double>(memory_bytes()) >= most_bytes_ ||
             watch_->expired_at(expanded + 1, [&] { return describe(id); });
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
          strings_[node.funnel.apex].distance,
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
  strings_.list(strings_.last_bend(nodes_[id].funnel, query_.goal.point), string_);
  disc_funnel_.pull(query_, channel_, string_, candidate_);
  const double length = query_.radius == 0 ? current_f_ : path_length(candidate_);
  if (!has_path()) {
    answer_->first_time_ns = watch_->elapsed();
    answer_->first_length = length;
    const double effort =
        effort_is_time_ ? static_cast<double>(*answer_->first_time_ns) : static_cast<double>(answer_->effort.expanded);
    effort_budget_ = effort_factor_ * std::max(effort, 1.0);
    stopped_ = effort_factor_ == 1;
  }
  if (length >= best_length_) return;
  best_length_ = length;
  best_node_ = id;
  std::swap(answer_->path, candidate_);
}

std::size_t ChannelSearch::memory_bytes() const {
  return strings_.bytes() + nodes_.size() * (sizeof(Node) + sizeof(Open::Entry));
}

bool ChannelSearch::finish() {
  answer_->effort.generated = nodes_.size();
  answer_->effort.memory_bytes = memory_bytes();
  answer_->proven = has_path() && (open_.empty() || !can_improve(open_.top().key)) && !can_improve(deferred_.least_f) &&
                    !can_improve(outdone_.least_f);
  return has_path();
}

}  // namespace navbench
