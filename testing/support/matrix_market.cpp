#include "support/matrix_market.hpp"

#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>

namespace tandem::support {
namespace {

constexpr std::size_t longest_line = 1 << 20;  // stops early on a large file of another kind
constexpr std::size_t longest_quote = 80;
constexpr Index largest_size = std::numeric_limits<Index>::max();
constexpr std::string_view blanks = " \t\f\v";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::unique_ptr<std::istream> open(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) throw FileError(path + ": is a directory");
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file) throw FileError(path + ": cannot be opened: " + std::strerror(errno));
    return file;
}

std::string lower_case(std::string_view word) {
    std::string text(word);
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

// A word from the file, fit for a terminal.
std::string quote(std::string_view word) {
    std::string text(word.substr(0, longest_quote));
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return !std::isprint(c); }, '?');
    return "'" + text + (word.size() > longest_quote ? "...'" : "'");
}

// Fortran writes 1.5D+03, and drops the letter before three digits: 1.5-100.
std::string with_c_exponent(std::string_view word) {
    std::string text(word);
    const std::size_t end = text.find_first_not_of("0123456789.", 1);
    if (end == std::string::npos) return text;
    if (text[end] == 'd' || text[end] == 'D') text[end] = 'e';
    const bool bare = (text[end] == '+' || text[end] == '-') && text.size() - end == 4 && text.find('.') < end;
    return bare ? text.insert(end, 1, 'e') : text;
}

template <Scalar T>
T narrow(std::complex<double> value) {
    if constexpr (is_complex<T>) {
        return static_cast<T>(value);
    } else {
        return static_cast<T>(value.real());
    }
}

template <Scalar T>
bool finite(T value) {
    return std::isfinite(std::real(value)) && std::isfinite(std::imag(value));
}

}  // namespace

MatrixMarketFile::MatrixMarketFile(const std::string& path) : MatrixMarketFile(open(path), path) {}

MatrixMarketFile::MatrixMarketFile(std::unique_ptr<std::istream> input, std::string name)
    : input_(std::move(input)), name_(std::move(name)) {
    read_banner();
    read_size();
}

void MatrixMarketFile::fail(const std::string& cause) const {
    throw FileError(name_ + ":" + std::to_string(std::max<Index>(line_number_, 1)) + ": " + cause);
}

// Splits the next line that is not blank into words_. A line ends in LF, CR LF or CR.
bool MatrixMarketFile::next_line() {
    constexpr int end_of_file = std::char_traits<char>::eof();
    std::streambuf& bytes = *input_->rdbuf();
    words_.clear();
    while (words_.empty() && bytes.sgetc() != end_of_file) {
        ++line_number_;
        line_.clear();
        int c = bytes.sbumpc();
        for (; c != end_of_file && c != '\n' && c != '\r'; c = bytes.sbumpc()) {
            if (c == '\0') fail("this is not plain text; unpack it if it is compressed, or save it as ASCII or UTF-8");
            if (line_.size() == longest_line) fail("the line is too long for a Matrix Market file");
            line_.push_back(static_cast<char>(c));
        }
        if (c == '\r' && bytes.sgetc() == '\n') bytes.sbumpc();

        std::string_view rest = line_;
        if (line_number_ == 1 && rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
        for (std::size_t start = 0; (start = rest.find_first_not_of(blanks)) != std::string_view::npos;) {
            words_.push_back(rest.substr(start, rest.find_first_of(blanks, start) - start));
            rest.remove_prefix(start + words_.back().size());
        }
    }
    return !words_.empty();
}

bool MatrixMarketFile::next_data_line() {
    while (next_line()) {
        words_.erase(std::find_if(words_.begin(), words_.end(), [](auto word) { return word.starts_with('%'); }),
                     words_.end());
        if (!words_.empty()) return true;
    }
    return false;
}

void MatrixMarketFile::read_banner() {
    if (!next_line()) fail("the file is empty");
    if (words_.size() != 5 || lower_case(words_[0]) != "%%matrixmarket") {
        fail("expected the banner '%%MatrixMarket matrix FORMAT FIELD SYMMETRY', found " + quote(line_));
    }
    const auto choice = [&](int position, const std::string& meaning, std::initializer_list<std::string_view> names) {
        const auto* found = std::find(names.begin(), names.end(), lower_case(words_[position]));
        if (found != names.end()) return found - names.begin();
        std::string list;
        for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
        fail("the " + meaning + " " + quote(words_[position]) + " is none of: " + list);
    };
    choice(1, "object", {"matrix"});
    coordinate_ = choice(2, "format", {"array", "coordinate"}) == 1;
    field_ = static_cast<Field>(choice(3, "field", {"real", "integer", "complex", "pattern"}));
    symmetry_ = static_cast<Symmetry>(choice(4, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}));
    if (field_ == Field::pattern && !coordinate_) fail("a pattern matrix must be in coordinate format");
}

void MatrixMarketFile::read_size() {
    if (!next_data_line()) fail("the file ends before its size line");
    if (words_.size() != (coordinate_ ? 3 : 2)) {
        fail(std::string("expected the size line ") + (coordinate_ ? "'ROWS COLUMNS ENTRIES'" : "'ROWS COLUMNS'") +
             ", found " + quote(line_));
    }
    rows_ = parse_integer(words_[0], "number of rows", 0, largest_size);
    cols_ = parse_integer(words_[1], "number of columns", 0, largest_size);
    if (coordinate_) listed_ = parse_integer(words_[2], "number of entries", 0, largest_size);
    if (symmetry_ != Symmetry::general && rows_ != cols_) fail("a matrix with a symmetry must be square");
    next_row_ = symmetry_ == Symmetry::skew ? 1 : 0;
}

Index MatrixMarketFile::entry_count() const {
    if (coordinate_) return listed_;
    if (symmetry_ == Symmetry::general) return rows_ * cols_;
    return rows_ * (symmetry_ == Symmetry::skew ? rows_ - 1 : rows_ + 1) / 2;
}

Index MatrixMarketFile::parse_integer(std::string_view word, const std::string& meaning, Index least,
                                      Index most) const {
    Index value = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
    if (stop != end || error == std::errc::invalid_argument) {
        fail("the " + meaning + " " + quote(word) + " is not a whole number");
    }
    if (error != std::errc() || value < least || value > most) {
        fail("the " + meaning + " " + quote(word) + " is outside " + std::to_string(least) + " to " +
             std::to_string(most));
    }
    return value;
}

double MatrixMarketFile::parse_value(std::string_view word) const {
    const std::string text = with_c_exponent(word);
    char* stop = nullptr;
    errno = 0;
    const double value = std::strtod(text.c_str(), &stop);
    if (*stop != '\0') fail("the value " + quote(word) + " is not a number");
    if (errno == ERANGE && std::isinf(value)) fail("the value " + quote(word) + " overflows double precision");
    if (field_ == Field::integer && value != std::trunc(value)) {
        fail("the value " + quote(word) + " is not an integer, as the banner says it is");
    }
    return value;
}

MatrixMarketFile::Entry MatrixMarketFile::read_entry(Index count_so_far) {
    if (!next_data_line()) {
        fail("the file ends after " + std::to_string(count_so_far) + " of " + std::to_string(entry_count()) +
             " entries");
    }
    const std::size_t indices = coordinate_ ? 2 : 0;
    const std::size_t values = field_ == Field::pattern ? 0 : is_complex() ? 2 : 1;
    if (words_.size() != indices + values) {
        const std::string form = std::string(coordinate_ ? " ROW COLUMN" : "") + (values == 2   ? " REAL IMAGINARY"
                                                                                  : values == 1 ? " VALUE"
                                                                                                : "");
        fail("expected '" + form.substr(1) + "', found " + quote(line_));
    }
    Entry entry{next_row_, next_col_, 1};
    if (coordinate_) {
        entry.row = parse_integer(words_[0], "row", 1, rows_) - 1;
        entry.col = parse_integer(words_[1], "column", 1, cols_) - 1;
    } else if (++next_row_ == rows_) {
        ++next_col_;
        next_row_ = symmetry_ == Symmetry::general ? 0 : next_col_ + (symmetry_ == Symmetry::skew ? 1 : 0);
    }
    if (values > 0) entry.value = {parse_value(words_[indices]), values == 2 ? parse_value(words_[indices + 1]) : 0};
    check_symmetry(entry);
    return entry;
}

void MatrixMarketFile::check_symmetry(const Entry& entry) {
    if (symmetry_ == Symmetry::general) return;
    seen_below_ |= entry.row > entry.col;
    seen_above_ |= entry.row < entry.col;
    if (seen_below_ && seen_above_) {
        fail("there are entries on both sides of the diagonal; list one triangle, or call the matrix 'general'");
    }
    if (entry.row != entry.col) return;
    if (symmetry_ == Symmetry::skew && entry.value != 0.0) fail("a skew-symmetric matrix has a zero diagonal");
    if (symmetry_ == Symmetry::hermitian && entry.value.imag() != 0) fail("a Hermitian matrix has a real diagonal");
}

template <Scalar T>
Dense<T> MatrixMarketFile::read(Storage storage, int copies) {
    if (is_complex() && !tandem::is_complex<T>) {
        throw FileError(name_ + ": the matrix is complex, so it needs precision c or z");
    }
    if (const std::string shortage = memory_shortage(rows_, cols_, sizeof(T), copies); !shortage.empty())
        fail(shortage);

    Dense<T> a(rows_, cols_, storage);
    a.fill(0);
    for (Index count = 0; count < entry_count(); ++count) {
        const auto [i, j, value] = read_entry(count);
        const bool was_finite = finite(a(i, j)) && finite(value);
        a(i, j) = narrow<T>(value) + (field_ == Field::pattern ? T(0) : a(i, j));
        if (was_finite && !finite(a(i, j))) fail(std::string("the entry overflows precision ") + precision_letter<T>);
        if (symmetry_ == Symmetry::general || i == j) continue;
        a(j, i) = symmetry_ == Symmetry::skew        ? -a(i, j)
                  : symmetry_ == Symmetry::hermitian ? conjugate(a(i, j))
                                                     : a(i, j);
    }
    if (next_data_line()) {
        fail("there are more entries than the " + std::to_string(entry_count()) + " that the size line calls for");
    }
    return a;
}

#define INSTANTIATE(T) template Dense<T> MatrixMarketFile::read(Storage, int);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
