// Rows are taken from the parser's events: building an object for each would take several times as long.

#include "results/json_rows.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/text/json_file.hpp"

namespace navbench {
namespace {

class RowEvents final : public Json::json_sax_t {
 public:
  // A whole result keeps its rows under "queries"; in JSON Lines each line is one.
  RowEvents(bool is_whole_result, const TakeRow& take)
      : row_depth_(is_whole_result ? 3 : 1), take_(take), in_rows_(!is_whole_result) {}

  Json rest;

  bool null() override { return scalar("", nullptr); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false", value); }
  bool number_integer(number_integer_t value) override { return scalar(fmt::format_int(value).c_str(), value); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(fmt::format_int(value).c_str(), value); }
  bool number_float(number_float_t value, const string_t& text) override { return scalar(text, value); }
  bool string(string_t& value) override { return scalar(value, value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return open(Json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (!is_in_row()) {
      if (depth_ == 1) in_rows_ = name == "queries";
      key_ = name;
    } else if (depth_ == row_depth_) {
      // Columns mostly come in order.
      if (++column_ >= columns().size() || columns()[column_].name != name) {
        column_ = std::ranges::find(columns(), name, &Column::name) - columns().begin();
      }
    }
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    throw InputError(describe_json_error(error));
  }

 private:
  bool is_in_row() const { return in_rows_ && depth_ >= row_depth_; }
  bool is_at_column() const { return depth_ == row_depth_ && column_ < columns().size(); }

  void require_row_unless(bool is_one) const {
    if (in_rows_ && depth_ == row_depth_ - 1 && !is_one) throw InputError("expected a row, which is a JSON object");
  }

  Json& place(Json value) {
    if (open_.empty()) return rest = std::move(value);
    return (open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_]) = std::move(value);
  }

  template <class Value>
  bool scalar(std::string_view text, const Value& value) {
    require_row_unless(false);
    if (!is_in_row()) {
      place(value);
    } else if (is_at_column()) {
      columns()[column_].parse(text, row_);
      seen_ |= std::uint64_t{1} << column_;
    }
    return true;
  }

  bool open(Json::value_t kind) {
    require_row_unless(kind == Json::value_t::object);
    if (is_in_row() && is_at_column()) {
      throw InputError(fmt::format("column {} holds a list or an object; it takes one value", columns()[column_].name));
    }
    if (++depth_ > kDeepestJson) throw InputError(fmt::format("JSON may be nested {} deep at most", kDeepestJson));
    if (!is_in_row()) {
      open_.push_back(&place(kind));
    } else if (depth_ == row_depth_) {
      row_ = {};
      seen_ = 0;
      column_ = SIZE_MAX;
    }
    return true;
  }

  bool close() {
    if (!is_in_row()) {
      open_.pop_back();
    } else if (depth_ == row_depth_) {
      for (std::size_t i = 0; i < columns().size(); ++i) {
        if (((seen_ >> i) & 1) == 0) allow_missing(columns()[i]);
      }
      take_(row_);
    }
    --depth_;
    return true;
  }

  int row_depth_;
  const TakeRow& take_;
  bool in_rows_;
  int depth_ = 0;
  std::vector<Json*> open_;
  std::string key_;
  Row row_;
  std::size_t column_ = 0;
  std::uint64_t seen_ = 0;  // a bit for each column
};

}  // namespace

Json read_json_rows(TextFile file, const TakeRow& take) {
  RowEvents events(true, take);
  file.skip_title(opens_json);
  std::size_t line = file.line_number() + 1;
  try {
    Json::sax_parse(CountingIterator{file.rest().data(), &line},
                    CountingIterator{file.rest().data() + file.rest().size(), &line}, &events);
  } catch (const InputError& error) {
    throw InputError(file.name(), line, error.what());
  }
  return std::move(events.rest);
}

void read_json_lines(TextFile file, const TakeRow& take) {
  RowEvents events(false, take);
  file.allow_long_lines();
  file.skip_title(opens_json);
  while (const auto line = file.next_filled_line()) file.at_this_line([&] { Json::sax_parse(*line, &events); });
}

}  // namespace navbench
