// Rows are taken from the parser's events, since building an object for each takes several times as long. The parser is
// RapidJSON's, for the reason that docs/architecture.md gives.

#include "lab/results/json_rows.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "core/base/text.hpp"
#include "io/text/json_file.hpp"

namespace navbench {
namespace {

InputError broken_json(std::string_view cause) {
  if (cause.ends_with('.')) cause.remove_suffix(1);
  return InputError(fmt::format("this is not whole JSON ({}); correct it, or save it again", lower_case(cause)));
}

class RowEvents : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RowEvents> {
 public:
  // A whole result keeps its rows under "queries"; in JSON Lines each line is one.
  RowEvents(bool is_whole_result, const TakeRow& take)
      : row_depth_(is_whole_result ? 3 : 1), take_(take), in_rows_(!is_whole_result) {}

  Json rest;

  // The stream ends with a zero after `size` bytes. Throws InputError, without a place.
  template <unsigned Flags, class Stream>
  void parse(Stream& stream, std::size_t size) {
    const rapidjson::ParseResult result = reader_.Parse<Flags | rapidjson::kParseNumbersAsStringsFlag>(stream, *this);
    if (result.IsError()) throw broken_json(rapidjson::GetParseError_En(result.Code()));
    if (stream.Tell() != size) throw broken_json("it holds a zero byte");
  }

  // NOLINTBEGIN(readability-identifier-naming): the parser calls these by name.
  bool Null() {
    return scalar("", [] { return Json(); });
  }
  bool Bool(bool value) {
    return scalar(value ? "true" : "false", [&] { return Json(value); });
  }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return scalar({text, size}, [&] {
      Json number = Json::parse(text, text + size, nullptr, false);
      if (number.is_discarded()) throw broken_json("a number is too large");
      return number;
    });
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return scalar({text, size}, [&] { return Json(std::string(text, size)); });
  }
  bool StartObject() { return open(Json::value_t::object); }
  bool StartArray() { return open(Json::value_t::array); }
  bool EndObject(rapidjson::SizeType /*size*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*size*/) { return close(); }

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    const std::string_view name(text, size);
    if (!is_in_row()) {
      if (depth_ == 1) in_rows_ = name == "queries";
      key_ = name;
    } else if (depth_ == row_depth_) {
      // Columns mostly come in order.
      if (++column_ >= columns_.size() || columns_[column_].name != name) {
        column_ = std::ranges::find(columns_, name, &Column::name) - columns_.begin();
      }
      is_at_counter_ = is_among_counters_ && is_counter_name(name);
      if (is_at_counter_) row_.counters.push_back({std::string(name)});
      is_among_counters_ = is_among_counters_ || name == kColumnBeforeCounters;
    }
    return true;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  bool is_in_row() const { return in_rows_ && depth_ >= row_depth_; }
  bool is_at_column() const { return depth_ == row_depth_ && column_ < columns_.size(); }

  void require_row_unless(bool is_one) const {
    if (in_rows_ && depth_ == row_depth_ - 1 && !is_one) throw InputError("expected a row, which is a JSON object");
  }

  Json& place(Json value) {
    if (open_.empty()) return rest = std::move(value);
    return (open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_]) = std::move(value);
  }

  template <class MakeValue>
  bool scalar(std::string_view text, MakeValue make_value) {
    require_row_unless(false);
    if (!is_in_row()) {
      place(make_value());
    } else if (is_at_column()) {
      columns_[column_].parse(text, row_);
      seen_ |= std::uint64_t{1} << column_;
    } else if (depth_ == row_depth_ && is_at_counter_) {
      row_.counters.back().value = parse_real(text);
    }
    return true;
  }

  bool open(Json::value_t kind) {
    require_row_unless(kind == Json::value_t::object);
    if (is_in_row() && is_at_column()) {
      throw InputError(fmt::format("column {} holds a list or an object; it takes one value", columns_[column_].name));
    }
    if (++depth_ > kDeepestJson) throw InputError(fmt::format("JSON may be nested {} deep at most", kDeepestJson));
    if (!is_in_row()) {
      open_.push_back(&place(kind));
    } else if (depth_ == row_depth_) {
      seen_ = 0;
      column_ = SIZE_MAX;
      is_among_counters_ = false;
      row_.counters.clear();
    }
    return true;
  }

  bool close() {
    if (!is_in_row()) {
      open_.pop_back();
    } else if (depth_ == row_depth_) {
      clear_missing_columns();
      take_(row_);
    }
    --depth_;
    return true;
  }

  // The row is used again, so that its strings keep their memory.
  void clear_missing_columns() {
    static const Row kBlank;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (((seen_ >> i) & 1) != 0) continue;
      allow_missing(columns_[i]);
      std::visit([&](auto member) { row_.*member = kBlank.*member; }, columns_[i].member);
    }
  }

  rapidjson::Reader reader_;
  std::span<const Column> columns_ = columns();
  int row_depth_;
  const TakeRow& take_;
  bool in_rows_;
  int depth_ = 0;
  std::vector<Json*> open_;
  std::string key_;
  Row row_;
  std::size_t column_ = 0;
  bool is_among_counters_ = false;
  bool is_at_counter_ = false;
  std::uint64_t seen_ = 0;  // a bit for each column
};

}  // namespace

Json read_json_rows(TextFile file, const TakeRow& take) {
  RowEvents events(true, take);
  file.skip_title(opens_json);
  const std::string_view text = file.rest();
  rapidjson::StringStream stream(file.text().c_str() + (file.text().size() - text.size()));
  try {
    events.parse<rapidjson::kParseNoFlags>(stream, text.size());
  } catch (const InputError& error) {
    const std::size_t lines = std::ranges::count(text.substr(0, stream.Tell()), '\n');
    throw InputError(file.name(), file.line_number() + 1 + lines, error.what());
  }
  return std::move(events.rest);
}

void read_json_lines(TextFile file, const TakeRow& take) {
  RowEvents events(false, take);
  file.allow_long_lines();
  file.skip_title(opens_json);
  for (std::string copy; const auto line = file.next_filled_line();) {
    copy = *line;
    rapidjson::InsituStringStream stream(copy.data());
    file.at_this_line([&] { events.parse<rapidjson::kParseInsituFlag>(stream, copy.size()); });
  }
}

}  // namespace navbench
