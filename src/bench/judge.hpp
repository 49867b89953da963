#pragma once

#include <array>
#include <span>

#include "check/checker.hpp"
#include "report/row.hpp"
#include "world/world.hpp"

// Turns answers into checked rows. Nothing here is timed.
namespace navbench {

enum class Endpoints : std::uint8_t { center, corner };
constexpr std::array<std::string_view, 2> names_of(Endpoints) { return {"center", "corner"}; }

// In plane coordinates, for the row's model and radius.
Query query_of(const Row& row, Endpoints endpoints);

// Fills the columns that describe the answer; a failed check makes the row `wrong`.
void record_answer(Row& row, const Query& query, Status status, const Answer& answer, Checker& checker, bool with_path);

// Fills optimal_length, and makes a row `wrong` where it contradicts the optimum. Rows of one query are adjacent.
// `chord_loss` is the share of its length that a disc's path may have lost when its arcs became chords.
void hold_against_optimum(std::span<Row> rows, World& world, Endpoints endpoints, double chord_loss = 0);

}  // namespace navbench
