#pragma once

#include <string>
#include <vector>

#include "core/scalar.hpp"

namespace tandem::programs {

struct Cell {
    std::string heading;
    std::string value;  // empty if there is none
    std::size_t width;
    bool is_text = false;
};

using Row = std::vector<Cell>;

// For these, NaN stands for no value.
Cell measure_cell(std::string heading, double value);  // four significant digits, or more
Cell ratio_cell(std::string heading, double value);
Cell count_cell(std::string heading, Index value);
Cell text_cell(std::string heading, std::string value, std::size_t width);

// Prints each row as it comes, under the headings of the first.
class Table {
public:
    enum class Form { text, csv, silent };

    explicit Table(Form form) : form_(form) {}

    void note(const std::string& text) const;
    void verbatim(const std::string& line) const;  // a note without the mark in front
    // Ends the row with "ok", or with "failed" and the names of those who did.
    void print(Row row, const std::vector<std::string>& failures);
    bool any_failed() const { return any_failed_; }
    const Cell& latest(const std::string& heading) const;

private:
    void print_line(const Row& row, std::string Cell::*part) const;

    Form form_;
    Row latest_;
    bool any_failed_ = false;
};

}  // namespace tandem::programs
