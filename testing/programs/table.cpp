#include "programs/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <system_error>

namespace tandem::programs {
namespace {

constexpr int significant_digits = 4;
constexpr int most_decimals = 6;  // a nanosecond, in milliseconds
constexpr std::size_t number_width = 8;
constexpr std::size_t count_width = 7;

// Quotes text as RFC 4180 asks, and puts an apostrophe before what a spreadsheet would run as a formula.
std::string as_csv(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool formula = first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
    if (!formula && text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = formula ? "\"'" : "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string printable(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c); }, '?');
    return text;
}

void write_line(std::FILE* stream, const std::string& line) {
    if (std::fprintf(stream, "%s\n", line.c_str()) < 0 || std::fflush(stream) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the table");
    }
}

}  // namespace

Cell measure_cell(std::string heading, double value) {
    if (!std::isfinite(value)) return {std::move(heading), "", number_width};
    const int decimals = value > 0 ? significant_digits - 1 - static_cast<int>(std::floor(std::log10(value))) : 0;
    return {std::move(heading), fmt::format("{:.{}f}", value, std::clamp(decimals, 0, most_decimals)), number_width};
}

Cell ratio_cell(std::string heading, double value) {
    return {std::move(heading), std::isnan(value) ? "" : fmt::format("{:.2e}", value), number_width};
}

Cell count_cell(std::string heading, Index value) { return {std::move(heading), std::to_string(value), count_width}; }

Cell text_cell(std::string heading, std::string value, std::size_t width) {
    return {std::move(heading), std::move(value), width, true};
}

void Table::note(const std::string& text) const { verbatim("% " + text); }

void Table::verbatim(const std::string& line) const {
    if (form_ != Form::silent) write_line(form_ == Form::csv ? stderr : stdout, line);
}

void Table::print(Row row, const std::vector<std::string>& failures) {
    any_failed_ |= !failures.empty();
    row.push_back(
        text_cell("status", failures.empty() ? "ok" : fmt::format("failed ({})", fmt::join(failures, " and ")), 0));
    if (latest_.empty()) print_line(row, &Cell::heading);
    print_line(row, &Cell::value);
    latest_ = std::move(row);
}

const Cell& Table::latest(const std::string& heading) const {
    return latest_.at(std::ranges::find(latest_, heading, &Cell::heading) - latest_.begin());
}

void Table::print_line(const Row& row, std::string Cell::*part) const {
    if (form_ == Form::silent) return;
    const bool csv = form_ == Form::csv;
    std::vector<std::string> fields;
    for (const Cell& cell : row) {
        const std::string& text = cell.*part;
        const std::size_t width = &cell == &row.back() ? 0 : std::max(cell.width, cell.heading.size());
        if (csv) {
            fields.push_back(cell.is_text ? as_csv(text) : text);
        } else if (cell.is_text) {
            fields.push_back(fmt::format("{:<{}}", printable(text), width));
        } else {
            fields.push_back(fmt::format("{:>{}}", text.empty() ? "-" : text, width));
        }
    }
    write_line(stdout, fmt::format("{}", fmt::join(fields, csv ? "," : "  ")));
}

}  // namespace tandem::programs
