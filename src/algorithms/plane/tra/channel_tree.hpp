#pragma once

#include <cstdint>

#include "core/base/arena.hpp"
#include "core/navmesh/mesh.hpp"

namespace navbench {

enum class ChannelId : std::uint32_t {};

// The channel that has not left the start's triangle. It is the parent of the first nodes, and no node itself.
inline constexpr ChannelId kRootChannel = kNo<ChannelId>;

// A node of TA* or TRA*: a channel from the start. Its head is the last edge, with what the bounds know of the way
// there.
template <class Head>
struct Channel {
  Head head;
  EdgeId first;  // the first edge that it adds to its parent
  ChannelId parent;
};

template <class Head>
using ChannelTree = Arena<ChannelId, Channel<Head>>;

}  // namespace navbench
