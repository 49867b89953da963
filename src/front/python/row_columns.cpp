#include "front/python/row_columns.hpp"

#include <cmath>

#include <fmt/format.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "core/base/text.hpp"

namespace navbench {
namespace {

namespace py = pybind11;

using Numbers = py::array_t<double, py::array::c_style | py::array::forcecast>;

constexpr double kEmpty = std::numeric_limits<double>::quiet_NaN();

template <class... Members>
bool holds(const Column& column) {
  return (std::holds_alternative<Members Row::*>(column.member) || ...);
}

std::string_view kind_of(const Column& column) {
  if (holds<std::optional<double>>(column)) return "real";
  if (holds<std::optional<bool>>(column)) return "switch";
  return holds<double, std::int64_t, std::optional<std::int64_t>>(column) ? "number" : "text";
}

// Nothing for a column of text.
std::optional<double> number_in(const Column& column, const Row& row) {
  return std::visit(
      [&](auto pointer) -> std::optional<double> {
        const auto& value = row.*pointer;
        if constexpr (std::is_arithmetic_v<std::decay_t<decltype(value)>>) {
          return static_cast<double>(value);
        } else if constexpr (requires { value.has_value(); }) {
          return value ? static_cast<double>(*value) : kEmpty;
        } else {
          return std::nullopt;
        }
      },
      column.member);
}

// What is not plainly a value of the column goes to its parser, which has the message.
void set_number(const Column& column, double number, Row& row) {
  const bool is_integer = number == std::floor(number) && std::abs(number) <= 0x1p53;
  if (const auto* real = std::get_if<std::optional<double> Row::*>(&column.member); real && std::isfinite(number)) {
    row.** real = number;
  } else if (const auto* plain = std::get_if<double Row::*>(&column.member); plain && std::isfinite(number)) {
    row.** plain = number;
  } else if (const auto* count = std::get_if<std::optional<std::int64_t> Row::*>(&column.member); count && is_integer) {
    row.** count = static_cast<std::int64_t>(number);
  } else {
    column.parse(std::isnan(number) ? "" : fmt::to_string(number), row);
  }
}

}  // namespace

void RowColumns::add(const Row& row) {
  auto values = values_.begin();
  for (const Column& column : columns()) {
    auto& [numbers, positions] = *values++;
    std::optional<double> number = number_in(column, row);
    if (!number) {
      number = static_cast<double>(positions.try_emplace(column.text(row), positions.size()).first->second);
    } else if (rounds_as_files_ && holds<std::optional<double>>(column)) {
      number = parse_real(column.text(row));
    }
    numbers.push_back(number.value_or(kEmpty));
  }
  for (const Counter& counter : row.counters) {
    auto known = std::ranges::find_if(counters_, [&](const auto& each) { return each.first == counter.name; });
    if (known == counters_.end()) known = counters_.emplace(known, counter.name, Values());
    known->second.numbers.resize(count_, kEmpty);
    known->second.numbers.push_back(counter.value.value_or(kEmpty));
  }
  ++count_;
}

py::list RowColumns::take() {
  py::list table;
  const auto hand_over = [&](std::string_view name, std::string_view kind, Values values) {
    values.numbers.resize(count_, kEmpty);
    py::list texts(values.positions.size());
    for (const auto& [text, position] : values.positions) texts[position] = py::bytes(text);
    table.append(py::make_tuple(name, kind, Numbers(std::ssize(values.numbers), values.numbers.data()), texts));
  };
  auto next = values_.begin();
  for (const Column& column : columns()) hand_over(column.name, kind_of(column), std::move(*next++));
  for (auto& [name, values] : counters_) hand_over(name, "number", std::move(values));
  return table;
}

void for_each_row(const py::dict& table, const std::vector<std::string>& counters, const TakeRow& take) {
  using Given = std::pair<Numbers, std::optional<std::vector<std::string>>>;
  std::vector<std::pair<const Column*, Given>> given;
  for (const Column& column : columns()) {
    if (const py::str name(column.name); table.contains(name)) {
      given.emplace_back(&column, table[name].cast<Given>());
    } else {
      allow_missing(column);
    }
  }
  Row row;
  std::vector<Numbers> counts;
  for (const std::string& name : counters) {
    if (!table.contains(name)) continue;
    row.counters.push_back({name});
    counts.push_back(table[name.c_str()].cast<Given>().first);
  }
  for (py::ssize_t i = 0; i < given.front().second.first.size(); ++i) {
    for (const auto& [column, values] : given) {
      const double number = values.first.data()[i];
      if (values.second) {
        column->parse(values.second->at(static_cast<std::size_t>(number)), row);
      } else {
        set_number(*column, number, row);
      }
    }
    for (std::size_t counter = 0; counter < counts.size(); ++counter) {
      const double count = counts[counter].data()[i];
      row.counters[counter].value = std::isnan(count) ? std::nullopt : std::optional(count);
    }
    take(row);
  }
}

}  // namespace navbench
