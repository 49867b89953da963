#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

// An enum that users see declares `names_of(Enum)` beside itself: its names, in the order of its values.
namespace navbench {

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(Enum{})[static_cast<std::size_t>(value)];
}

template <class Enum>
Enum parse_name(std::string_view text, std::string_view what) {
  constexpr auto kNames = names_of(Enum{});
  const auto found = std::find(kNames.begin(), kNames.end(), text);
  if (found == kNames.end()) {
    throw InputError("unknown " + std::string(what) + " " + quote(text) + "; " +
                     offer_choices(text, {kNames.begin(), kNames.end()}));
  }
  return static_cast<Enum>(found - kNames.begin());
}

}  // namespace navbench
