#include "front/cli/closing_table.hpp"

#include "front/cli/options.hpp"

namespace navbench {

void ClosingTable::add(std::span<const Row> rows) {
  if (!is_wanted_) return;
  for (const Row& row : rows) summary_.add(row);
}

void ClosingTable::print(const Json& record) {
  if (!is_wanted_) return;
  summary_.add_record(record);
  write_output("-", summary_.table(Grouping::all).format(TableFormat::table) + '\n' + summary_.caption());
}

}  // namespace navbench
