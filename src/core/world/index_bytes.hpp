#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/base/fixed_array.hpp"
#include "core/base/lists.hpp"

namespace navbench {

// Each array of a saved index starts at a multiple of this, so that it can be used where it lies.
inline constexpr std::size_t kSavedAlignment = 64;

template <class T>
concept PlainValue = std::is_trivially_copyable_v<T>;

// The values and arrays of an index, end to end, in this machine's byte order.
class IndexWriter {
 public:
  template <class... Parts>
  void write(const Parts&... parts) {
    (write_one(parts), ...);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  template <PlainValue T>
  void write_one(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <PlainValue T>
  void write_array(const T* first, std::size_t count) {
    write_one(count);
    bytes_.append(-bytes_.size() % kSavedAlignment, '\0');
    if (count > 0) bytes_.append(reinterpret_cast<const char*>(first), count * sizeof(T));
  }
  template <PlainValue T>
  void write_one(const std::vector<T>& items) {
    write_array(items.data(), items.size());
  }
  template <PlainValue T>
  void write_one(const FixedArray<T>& items) {
    write_array(items.data(), items.size());
  }
  void write_one(const std::string& text) { write_array(text.data(), text.size()); }
  template <PlainValue T>
  void write_one(const Lists<T>& lists) {
    std::apply([this](const auto&... arrays) { this->write(arrays...); }, lists.arrays());
  }

  std::string bytes_;
};

// Reads in the order of writing. Throws std::length_error where the bytes run out.
class IndexReader {
 public:
  // The bytes are aligned as strictly as any of the arrays needs.
  explicit IndexReader(FixedArray<char> bytes) : bytes_(std::make_shared<FixedArray<char>>(std::move(bytes))) {}

  template <class... Parts>
  void read(Parts&... parts) {
    (read_one(parts), ...);
  }
  template <class T>
  T next() {
    T part{};
    read_one(part);
    return part;
  }

 private:
  const char* take(std::size_t count, std::size_t item_size) {
    if (count > (bytes_->size() - position_) / item_size) throw std::length_error("a saved index is cut short");
    return bytes_->data() + std::exchange(position_, position_ + count * item_size);
  }
  template <PlainValue T>
  void read_one(T& value) {
    std::memcpy(&value, take(1, sizeof value), sizeof value);
  }
  template <PlainValue T>
  void read_one(FixedArray<T>& items) {
    const auto count = next<std::size_t>();
    take(-position_ % kSavedAlignment, 1);
    items = {{bytes_, reinterpret_cast<const T*>(take(count, sizeof(T)))}, count};
  }
  template <PlainValue T>
  void read_one(std::vector<T>& items) {
    const auto saved = next<FixedArray<T>>();
    items.assign(saved.begin(), saved.end());
  }
  void read_one(std::string& text) {
    const auto saved = next<FixedArray<char>>();
    text.assign(saved.begin(), saved.end());
  }
  template <PlainValue T>
  void read_one(Lists<T>& lists) {
    std::apply([this](auto&... arrays) { this->read(arrays...); }, lists.arrays());
  }

  std::shared_ptr<const FixedArray<char>> bytes_;
  std::size_t position_ = 0;
};

// Where saved indexes are kept. It answers for their being whole, and of this map and this program.
class IndexArchive {
 public:
  struct Key {
    std::string_view map;       // all that an index can depend on, apart from its options
    std::string_view name;      // for people
    std::string_view identity;  // its exact type and options
  };

  virtual ~IndexArchive() = default;
  virtual std::optional<FixedArray<char>> load(const Key& key) = 0;
  virtual void store(const Key& key, std::string_view bytes) = 0;
};

}  // namespace navbench
