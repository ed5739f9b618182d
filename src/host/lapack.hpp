// One host LAPACK, as a table of entry points found at run time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "core/error.hpp"
#include "core/scalar.hpp"

namespace tandem::host {

enum class Symbol {
    trmm,
    herk,
    getri,
    potrf,
    potrs,
    posv,
    potri,
    orgqr,
    ormqr,
    gels,
    heev,
    heevx,
    hegst,
    hegv,
    hegvd,
    hegvx,
    gemm,
    hemm,
    trsm,
    her2k,
    getrf,
    getrf2,
    getrs,
    gesv,
    geqrf,
    larfg,
    larft,
    larfb,
    heevd,
    heevr,
};

struct SymbolNames {
    std::string_view real;
    std::string_view complex = real;  // empty if we call no complex form
};

// In the order of Symbol, without the precision's letter.
inline constexpr auto symbol_names = std::to_array<SymbolNames>({
    {"trmm"},           {"syrk", "herk"},   {"getri"},          {"potrf"},          {"potrs"},
    {"posv"},           {"potri"},          {"orgqr", "ungqr"}, {"ormqr", "unmqr"}, {"gels"},
    {"syev", "heev"},   {"syevx", "heevx"}, {"sygst", "hegst"}, {"sygv", "hegv"},   {"sygvd", "hegvd"},
    {"sygvx", "hegvx"}, {"gemm"},           {"symm", "hemm"},   {"trsm"},           {"syr2k", "her2k"},
    {"getrf"},          {"getrf2"},         {"getrs"},          {"gesv"},           {"geqrf"},
    {"larfg"},          {"larft"},          {"larfb"},          {"syevd", "heevd"}, {"syevr", "heevr"},
});

// Every integer goes out as 64 bits, and a library with 32-bit integers reads the low half.
static_assert(std::endian::native == std::endian::little);

class Lapack {
public:
    using Entry = void (*)();
    using Entries = std::array<std::array<Entry, 4>, symbol_names.size()>;  // by symbol and precision

    using XerblaArray = void(const char* routine, const Index* length, const Index* position, std::size_t);

    Lapack(const Entries& entries, XerblaArray* reporter, bool wide, std::string description)
        : entries_(entries), xerbla_array_(reporter), wide_(wide), description_(std::move(description)) {}

    bool wide() const { return wide_; }  // whether its integers have 64 bits
    bool can_count_to(Index value) const { return wide_ || value <= std::numeric_limits<std::int32_t>::max(); }
    const std::string& description() const { return description_; }
    XerblaArray* xerbla_array() const { return xerbla_array_; }  // may be null

    template <Scalar T>
    Entry entry(Symbol symbol) const {
        return entries_[static_cast<std::size_t>(symbol)][precision_index<T>];
    }

    // Calls a routine in Fortran's way. Pointers pass as they are. Numbers, option letters and the enums that hold
    // them pass by address, and each letter's hidden length follows at the end.
    template <Scalar T, typename... Arguments>
    void call(Symbol symbol, Arguments... arguments) const {
        (check_range(arguments), ...);
        constexpr std::size_t letters = ((std::same_as<Arguments, char> || std::is_enum_v<Arguments>)+...);
        invoke(entry<T>(symbol), std::make_index_sequence<letters>(), address(arguments)...);
    }

    // The same for a routine whose last argument is info, which it returns.
    template <Scalar T, typename... Arguments>
    int call_for_info(Symbol symbol, Arguments... arguments) const {
        Index info = 0;
        call<T>(symbol, arguments..., &info);
        return static_cast<std::int32_t>(info);
    }

private:
    template <typename Argument>
    void check_range(const Argument& argument) const {
        static_assert(!std::same_as<Argument, int>, "pass integers as Index");
        if constexpr (std::same_as<Argument, Index>) {
            if (can_count_to(argument)) return;
            throw Error(TANDEM_ERROR_TOO_LARGE, std::to_string(argument) + " overflows the host LAPACK's integers");
        }
    }

    template <typename Argument>
    static const void* address(const Argument& argument) {
        if constexpr (std::is_pointer_v<Argument>) {
            return argument;
        } else {
            return &argument;
        }
    }

    template <std::size_t... letter, typename... Addresses>
    static void invoke(Entry entry, std::index_sequence<letter...>, Addresses... addresses) {
        reinterpret_cast<void (*)(Addresses..., decltype(letter)...)>(entry)(addresses..., ((void)letter, 1)...);
    }

    Entries entries_;
    XerblaArray* xerbla_array_;
    bool wide_;
    std::string description_;
};

}  // namespace tandem::host
