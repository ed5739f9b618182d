#include "routines/arguments.hpp"

#include <cstring>
#include <limits>
#include <string>

namespace tandem {
namespace {

constexpr Precision four_bytes = precision_of<float>;

// As "'N', 'T' or 'C'".
std::string listed(std::string_view letters) {
    std::string text;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if (i > 0) text += i + 1 < letters.size() ? ", " : " or ";
        text += {'\'', letters[i], '\''};
    }
    return text;
}

}  // namespace

Arguments::Arguments(const Convention& convention) : convention_(convention), position_(convention.leading_arguments) {
    require(convention.layout == TANDEM_COL_MAJOR || convention.layout == TANDEM_ROW_MAJOR, "layout",
            "must be TANDEM_COL_MAJOR or TANDEM_ROW_MAJOR");
}

Index Arguments::size(const char* name, Index value) {
    require(integer(value) >= 0, name, "is negative");
    return value;
}

char Arguments::option(const char* name, char letter, std::string_view letters) {
    const char upper = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    ++position_;
    if (letters.find(upper) == std::string_view::npos) refuse(position_, name, "must be " + listed(letters));
    return upper;
}

char Arguments::option(const char* name, char letter, std::string_view letters, std::string_view on_device) {
    const char upper = option(name, letter, letters);
    if (convention_.space == Space::device && on_device.find(upper) == std::string_view::npos)
        refuse(position_, name, "must be " + listed(on_device) + " for matrices on the device");
    return upper;
}

Range Arguments::active_range(Index ilo, Index ihi, Index n) {
    require(integer(ilo) >= 1 && ilo <= std::max<Index>(n, 1), "ilo", "must be from 1 to n");
    require(integer(ihi) >= std::min(ilo, n) && ihi <= n, "ihi", "must be from ilo to n");
    return {ilo - 1, ihi};
}

void Arguments::pointer(const char* name, const void* data, Index size) {
    ++position_;
    require(data != nullptr || size <= 0 || convention_.is_query, name, "is null");
}

const Pivot* Arguments::input_pivots(const Pivot* ipiv, Index n, bool used, auto are_valid, const char* complaint) {
    pointer("ipiv", ipiv, n);
    if (!used || convention_.space != Space::host || convention_.is_query) return ipiv;
    if (!convention_.wide_integers) return require(are_valid(ipiv), "ipiv", complaint), ipiv;
    const auto* const wide = reinterpret_cast<const Index*>(ipiv);
    require(are_valid(wide), "ipiv", complaint);
    narrowed_pivots_.assign(wide, wide + n);
    return narrowed_pivots_.data();
}

const Pivot* Arguments::pivots(const Pivot* ipiv, Index n, bool used) {
    const auto are_rows = [n](const auto* rows) {
        return std::all_of(rows, rows + n, [n](Index row) { return row >= 1 && row <= n; });
    };
    return input_pivots(ipiv, n, used, are_rows, "names a row outside 1 to n");
}

const Pivot* Arguments::block_pivots(const Pivot* ipiv, Index n, SymmetricForm form, bool used) {
    const auto are_valid = [=](const auto* entries) { return are_block_pivots(form, entries, n); };
    return input_pivots(ipiv, n, used, are_valid, foreign_block_pivots);
}

Pivot* Arguments::output_pivots(Pivot* ipiv, Index count, Index rows) {
    add("ipiv", {0, ipiv, count, 1, count, four_bytes, std::nullopt, Use::integer_output});
    if (count == 0 || rows <= std::numeric_limits<Pivot>::max()) return ipiv;
    throw Error(TANDEM_ERROR_TOO_LARGE, "32-bit pivots cannot name " + std::to_string(rows) + " rows");
}

ColumnOrder Arguments::column_order(Pivot* jpvt, Index cols) {
    add("jpvt", {0, jpvt, cols, 1, cols, four_bytes, std::nullopt, Use::integer_output});
    if (cols > std::numeric_limits<Pivot>::max())
        throw Error(TANDEM_ERROR_TOO_LARGE, "32-bit pivots cannot name " + std::to_string(cols) + " columns");
    if (!convention_.wide_integers || convention_.is_query) return {jpvt, jpvt};
    for (const Index flag : std::span(reinterpret_cast<const Index*>(jpvt), cols))
        narrowed_pivots_.push_back(flag != 0);
    return {narrowed_pivots_.data(), jpvt};
}

std::int32_t* Arguments::output_integers(const char* name, std::int32_t* data, Index size) {
    add(name, {0, data, size, 1, size, four_bytes, Space::host, Use::integer_output});
    return data;
}

void Arguments::widen_outputs() const {
    for (const ArrayArgument& array : arrays()) {
        if (!convention_.wide_integers || array.use != Use::integer_output) continue;
        auto* const bytes = static_cast<char*>(const_cast<void*>(array.data));
        for (Index i = array.rows - 1; i >= 0; --i) {  // backwards, so that each entry is read before it is overwritten
            std::int32_t narrow = 0;
            std::memcpy(&narrow, bytes + i * sizeof narrow, sizeof narrow);
            const Index wide = narrow;
            std::memcpy(bytes + i * sizeof wide, &wide, sizeof wide);
        }
    }
}

void Arguments::require_addressable(const char* name, Index count, Index stride, Index element_bytes) {
    Index bytes = 0;
    if (__builtin_mul_overflow(count, stride, &bytes) || __builtin_mul_overflow(bytes, 4 * element_bytes, &bytes))
        throw Error(TANDEM_ERROR_TOO_LARGE, std::string(name) + " is larger than any memory");
}

void Arguments::refuse(int position, const std::string& name, const std::string& complaint) {
    throw bad_argument(position, "(" + name + ") " + complaint);
}

void Arguments::add(const char* name, ArrayArgument array) {
    const Index size = std::min(array.rows, array.cols);
    pointer(name, array.data, size);
    array.position = position_;
    if (size > 0) arrays_.at(array_count_++) = array;
}

void Arguments::add_matrix(const char* name, bool row_major, const ArrayArgument& a) {
    add(name, a);
    const Index least = row_major ? a.rows : std::max<Index>(a.rows, 1);  // as LAPACKE has it
    if (integer(a.ld) < least)
        refuse(position_, std::string("ld") + name,
               "is " + std::to_string(a.ld) + ", less than " + std::to_string(least));
    if (a.rows > 0 && a.cols > 0) require_addressable(name, a.cols, a.ld, a.precision.element_bytes());
}

}  // namespace tandem
