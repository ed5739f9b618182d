#include <gtest/gtest.h>

#include <sstream>

#include "support/matrix_market.hpp"

namespace tandem::support {
namespace {

using Complex = std::complex<double>;
using Rows = std::vector<std::vector<Complex>>;

template <Scalar T = Complex>
Rows read(const std::string& text, Storage storage = {}) {
    const Dense<T> a = MatrixMarketFile(std::make_unique<std::istringstream>(text), "f").read<T>(storage);
    Rows rows(a.rows());
    for (Index i = 0; i < a.rows(); ++i) {
        for (Index j = 0; j < a.cols(); ++j) rows[i].emplace_back(a(i, j));
    }
    return rows;
}

template <Scalar T = Complex>
std::string complaint(const std::string& text) {
    try {
        read<T>(text);
    } catch (const FileError& error) {
        return error.what();
    }
    return "accepted";
}

std::string file(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

TEST(MatrixMarket, ArraysRunDownColumnsInEitherLayout) {
    const std::string text = file("array real general\n2 3\n1\n2\n3\n4\n5\n6\n");
    EXPECT_EQ(read<float>(text), (Rows{{1, 3, 5}, {2, 4, 6}}));
    EXPECT_EQ(read(text, {.layout = Layout::row_major, .padding = 2}), (Rows{{1, 3, 5}, {2, 4, 6}}));
}

TEST(MatrixMarket, ArraysWithASymmetryHoldTheLowerTriangle) {
    EXPECT_EQ(read(file("array integer symmetric\n3 3\n1\n2\n3\n4\n5\n6\n")), (Rows{{1, 2, 3}, {2, 4, 5}, {3, 5, 6}}));
    EXPECT_EQ(read(file("array real skew-symmetric\n3 3\n1\n2\n3\n")), (Rows{{0, -1, -2}, {1, 0, -3}, {2, 3, 0}}));
    EXPECT_EQ(read(file("array complex hermitian\n2 2\n1 0\n2 3\n4 0\n")), (Rows{{1, {2, -3}}, {{2, 3}, 4}}));
}

TEST(MatrixMarket, CoordinatesAreMirroredFromEitherTriangle) {
    EXPECT_EQ(read(file("coordinate complex symmetric\n2 2 1\n2 1 1 2\n")), (Rows{{0, {1, 2}}, {{1, 2}, 0}}));
    EXPECT_EQ(read(file("coordinate complex hermitian\n2 2 1\n1 2 1 2\n")), (Rows{{0, {1, 2}}, {{1, -2}, 0}}));
    EXPECT_EQ(read(file("coordinate real skew-symmetric\n2 2 1\n2 1 5\n")), (Rows{{0, -5}, {5, 0}}));
    EXPECT_EQ(read(file("coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n")), (Rows{{0, 1}, {1, 1}}));
}

TEST(MatrixMarket, RepeatedCoordinatesAreSummedExceptInAPattern) {
    EXPECT_EQ(read(file("coordinate real general\n1 2 2\n1 2 1.5\n1 2 2\n")), (Rows{{0, 3.5}}));
    EXPECT_EQ(read(file("coordinate pattern general\n1 2 2\n1 2\n1 2\n")), (Rows{{0, 1}}));
}

TEST(MatrixMarket, EmptyMatricesAreRead) {
    EXPECT_EQ(read(file("array real general\n0 0\n")), Rows{});
    EXPECT_EQ(read(file("coordinate real general\n1 2 0\n")), (Rows{{0, 0}}));
}

TEST(MatrixMarket, AnyLineEndingCaseAndSpacingWillDo) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text = "\xEF\xBB\xBF%%matrixMARKET Matrix COORDINATE Real General ";
        for (const char* line : {"% caf\xC3\xA9", "", " \t", "  1\t2  2", "", "1 1 7 % seven", "% more", "+1 02 8"}) {
            text += end + line;
        }
        EXPECT_EQ(read(text), (Rows{{7, 8}}));
        EXPECT_EQ(complaint(text + "x"), "f:9: the value '8x' is not a number");
    }
}

TEST(MatrixMarket, NumbersMayBeWrittenAsFortranDoes) {
    EXPECT_EQ(read(file("array real general\n1 7\n1.5D+03\n-2d-1\n+.5E1\n3.\n0.25-100\n1e-310\n1e-999\n")),
              (Rows{{1500, -0.2, 5, 3, 0.25e-100, 1e-310, 0}}));
}

TEST(MatrixMarket, BrokenFilesGetTheirLineAndTheCause) {
    const std::string general = file("coordinate real general\n");
    const std::pair<std::string, std::string> cases[] = {
        {"", "f:1: the file is empty"},
        {"1 2 3\n", "f:1: expected the banner"},
        {std::string("\x1f\x8b\x08\0", 4), "f:1: this is not plain text"},
        {std::string(std::size_t{2} << 20, 'x'), "f:1: the line is too long"},
        {file("sparse real general\n"), "f:1: the format 'sparse' is none of: array, coordinate"},
        {file("array pattern general\n"), "f:1: a pattern matrix must be in coordinate format"},
        {general + "% only this\n", "f:2: the file ends before its size line"},
        {general + "2 2\n", "f:2: expected the size line 'ROWS COLUMNS ENTRIES', found '2 2'"},
        {general + "-2 2 0\n", "f:2: the number of rows '-2' is outside 0 to"},
        {general + "2 99999999999999999999 0\n", "f:2: the number of columns '99999999999999999999' is outside"},
        {general + "4294967296 4294967296 1\n1 1 1\n", "f:2: a dense 4294967296 x 4294967296 matrix needs"},
        {general + "2 2 1\n0 1 1\n", "f:3: the row '0' is outside 1 to 2"},
        {general + "2 2 1\n1 1.5 1\n", "f:3: the column '1.5' is not a whole number"},
        {general + "2 2 1\n1 1\n", "f:3: expected 'ROW COLUMN VALUE', found '1 1'"},
        {general + "2 2 1\n1 1 1,5\n", "f:3: the value '1,5' is not a number"},
        {general + "2 2 1\n1 1 1e999\n", "f:3: the value '1e999' overflows double precision"},
        {general + "2 2 2\n1 1 1\n", "f:3: the file ends after 1 of 2 entries"},
        {general + "2 2 1\n1 1 1\n\n2 2 1\n", "f:5: there are more entries than the 1"},
        {file("array real general\n2 2\n1 2\n3 4\n"), "f:3: expected 'VALUE', found '1 2'"},
        {file("array integer general\n1 1\n1.5\n"), "f:3: the value '1.5' is not an integer"},
        {file("array real symmetric\n2 3\n"), "f:2: a matrix with a symmetry must be square"},
        {file("coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n"), "f:4: there are entries on both sides"},
        {file("coordinate real skew-symmetric\n2 2 1\n1 1 1\n"), "f:3: a skew-symmetric matrix has a zero diagonal"},
        {file("coordinate complex hermitian\n2 2 1\n1 1 1 1\n"), "f:3: a Hermitian matrix has a real diagonal"},
    };
    for (const auto& [text, start] : cases) EXPECT_EQ(complaint(text).substr(0, start.size()), start);
}

TEST(MatrixMarket, WhatThePrecisionCannotHoldIsRefused) {
    EXPECT_EQ(complaint<float>(file("array real general\n1 1\n1e39\n")), "f:3: the entry overflows precision s");
    EXPECT_EQ(complaint<double>(file("array complex general\n1 1\n1 0\n")),
              "f: the matrix is complex, so it needs precision c or z");
}

TEST(MatrixMarket, PathsThatAreNoFileAreRefused) {
    EXPECT_THROW(MatrixMarketFile("."), FileError);
    EXPECT_THROW(MatrixMarketFile("no such file.mtx"), FileError);
}

}  // namespace
}  // namespace tandem::support
