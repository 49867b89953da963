#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

// An id is an `enum class` over 32 bits, so that a vertex cannot be passed for a triangle.
namespace navbench {

template <class Id>
inline constexpr Id kNo = static_cast<Id>(UINT32_MAX);

template <class Id>
constexpr std::uint32_t number(Id id) {
  return static_cast<std::uint32_t>(id);
}

// The ids from `first` up to, not including, `last`.
template <class Id>
class IdRange {
 public:
  struct Iterator {
    std::uint32_t position;
    Id operator*() const { return static_cast<Id>(position); }
    void operator++() { ++position; }
    bool operator==(const Iterator&) const = default;
  };

  IdRange(std::size_t first, std::size_t last)
      : first_(static_cast<std::uint32_t>(first)), last_(static_cast<std::uint32_t>(last)) {}
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {last_}; }

 private:
  std::uint32_t first_;
  std::uint32_t last_;
};

// A vector that only one kind of id can index.
template <class Id, class T>
class IdVector : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::Base;

  T& operator[](Id id) {
    assert(number(id) < Base::size());
    return Base::operator[](number(id));
  }
  const T& operator[](Id id) const {
    assert(number(id) < Base::size());
    return Base::operator[](number(id));
  }
  IdRange<Id> ids() const { return {0, Base::size()}; }
  Id next_id() const { return static_cast<Id>(Base::size()); }

  Id add(const T& value) {
    const Id id = next_id();
    Base::push_back(value);
    return id;
  }
};

template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.size() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace navbench
