// CBLAS's names add a layout, pass real numbers by value, and have numbers for options.
#pragma once

#include <array>
#include <string_view>
#include <tuple>

#include "interfaces/drop_in/invocation.hpp"

namespace tandem::drop_in {

// Each kind of option has its own run of numbers.
enum class CblasTrans : int {};
enum class CblasUplo : int {};
enum class CblasDiag : int {};
enum class CblasSide : int {};

// A letter that no option has, for a number outside the run.
inline char letter_of(int number, int first, std::string_view letters) {
    return number >= first && number < first + std::ssize(letters) ? letters[number - first] : '?';
}

inline char as_in_fortran(CblasTrans trans) { return letter_of(static_cast<int>(trans), 111, "NTC"); }
inline char as_in_fortran(CblasUplo uplo) { return letter_of(static_cast<int>(uplo), 121, "UL"); }
inline char as_in_fortran(CblasDiag diag) { return letter_of(static_cast<int>(diag), 131, "NU"); }
inline char as_in_fortran(CblasSide side) { return letter_of(static_cast<int>(side), 141, "LR"); }
auto as_in_fortran(auto other) { return other; }

template <typename... Parameters>
void serve_cblas(const Export& called, const void* caller, int layout, Parameters... parameters) {
    const auto forward = [&](const Invocation& call, AddressList) {
        return reinterpret_cast<void (*)(int, Parameters...)>(call.site.displaced.address)(layout, parameters...), 0;
    };
    const std::tuple values{as_in_fortran(parameters)...};
    const auto arguments = std::apply([](const auto&... value) { return std::array{address_of(value)...}; }, values);
    with_invocation(std::mem_fn(&Invocation::run), called, caller, Invocation::Form{.layout = layout},
                    AddressList(arguments), std::cref(forward));
}

}  // namespace tandem::drop_in

// Defines cblas_dgemm. ILP64 builds append _64 or 64_, and the wheels of SciPy and NumPy have a prefix.
#define TANDEM_CBLAS_NAMES(name, ...)                   \
    TANDEM_CBLAS_NAME(name, plain, __VA_ARGS__)         \
    TANDEM_CBLAS_NAME(name##_64, ilp64, __VA_ARGS__)    \
    TANDEM_CBLAS_NAME(name##64_, ilp64, __VA_ARGS__)    \
    TANDEM_CBLAS_NAME(scipy_##name, scipy, __VA_ARGS__) \
    TANDEM_CBLAS_NAME(scipy_##name##64_, scipy_ilp64, __VA_ARGS__)

#define TANDEM_CBLAS_NAME(name, spelling, symbol, T, PARAMETERS, ARGUMENTS)                                \
    extern "C" [[gnu::visibility("default")]] void name(int layout, TANDEM_UNWRAP PARAMETERS) {            \
        static constexpr Export called{#name, Spelling::spelling, symbols::symbol, precision_of<T>, true}; \
        serve_cblas(called, __builtin_return_address(0), layout, TANDEM_UNWRAP ARGUMENTS);                 \
    }
