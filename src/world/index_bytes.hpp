#pragma once

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace navbench {

// The arrays of an index, end to end, in this machine's byte order.
class IndexWriter {
 public:
  template <class T>
  void write(const std::vector<T>& items) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t count = items.size();
    bytes_.append(reinterpret_cast<const char*>(&count), sizeof count);
    bytes_.append(reinterpret_cast<const char*>(items.data()), count * sizeof(T));
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

class IndexReader {
 public:
  explicit IndexReader(std::string_view bytes) : rest_(bytes) {}

  // Throws std::length_error where the bytes run out.
  template <class T>
  void read(std::vector<T>& items) {
    std::size_t count = 0;
    std::memcpy(&count, take(1, sizeof count), sizeof count);
    const char* const first = take(count, sizeof(T));
    items.resize(count);
    if (count > 0) std::memcpy(items.data(), first, count * sizeof(T));
  }

 private:
  const char* take(std::size_t count, std::size_t item_size) {
    if (count > rest_.size() / item_size) throw std::length_error("a saved index is cut short");
    const char* const first = rest_.data();
    rest_.remove_prefix(count * item_size);
    return first;
  }

  std::string_view rest_;
};

// Where the saved indexes of one map are kept. It answers for their being whole, and of this map.
class IndexArchive {
 public:
  virtual ~IndexArchive() = default;
  virtual std::optional<std::string> load(const std::string& name) = 0;
  virtual void store(const std::string& name, const std::string& bytes) = 0;
};

}  // namespace navbench
