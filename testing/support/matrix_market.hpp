// Reads the Matrix Market exchange format into a dense matrix.
#pragma once

#include <istream>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/dense.hpp"

namespace tandem::support {

// what() is "NAME:LINE: cause", or "NAME: cause" if no line is at fault.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Construction reads as far as the size line. The input is read once, so it may be a pipe.
class MatrixMarketFile {
public:
    explicit MatrixMarketFile(const std::string& path);
    MatrixMarketFile(std::unique_ptr<std::istream> input, std::string name);

    Index rows() const { return rows_; }
    Index cols() const { return cols_; }
    bool is_complex() const { return field_ == Field::complex; }

    // Reads the entries, filling both triangles of a symmetric matrix and summing repeated coordinates. Refuses, before
    // allocating, a matrix of which memory cannot hold as many copies as the caller means to make.
    template <Scalar T>
    Dense<T> read(Storage storage = {}, int copies = 1);

private:
    enum class Field { real, integer, complex, pattern };
    enum class Symmetry { general, symmetric, skew, hermitian };

    struct Entry {
        Index row;
        Index col;
        std::complex<double> value;
    };

    bool next_line();
    bool next_data_line();
    void read_banner();
    void read_size();
    Index entry_count() const;
    Entry read_entry(Index count_so_far);
    void check_symmetry(const Entry& entry);
    Index parse_integer(std::string_view word, const std::string& meaning, Index least, Index most) const;
    double parse_value(std::string_view word) const;
    [[noreturn]] void fail(const std::string& cause) const;

    std::unique_ptr<std::istream> input_;
    std::string name_;
    std::string line_;
    std::vector<std::string_view> words_;
    Index line_number_ = 0;

    bool coordinate_ = false;
    Field field_ = Field::real;
    Symmetry symmetry_ = Symmetry::general;
    Index rows_ = 0;
    Index cols_ = 0;
    Index listed_ = 0;  // entries, in coordinate format

    Index next_row_ = 0;  // where the next entry goes, in array format
    Index next_col_ = 0;
    bool seen_below_ = false;
    bool seen_above_ = false;
};

}  // namespace tandem::support
