// LAPACKE's names add a layout and a scan for NaN, and pass numbers by value.
#pragma once

#include <cstdlib>

#include "interfaces/drop_in/invocation.hpp"

// The program's own, or its LAPACKE's, if it has one.
extern "C" [[gnu::weak, gnu::visibility("default")]] int LAPACKE_get_nancheck();

namespace tandem::drop_in {

inline bool lapacke_scans_for_nan() {
    if (LAPACKE_get_nancheck != nullptr) return LAPACKE_get_nancheck() != 0;
    static const char* const setting = std::getenv("LAPACKE_NANCHECK");
    static const bool wanted = setting == nullptr || std::strtol(setting, nullptr, 10) != 0;
    return wanted;
}

template <typename Parameter>
Parameter value_at(const void* address) {
    if constexpr (std::is_pointer_v<Parameter>) {
        return const_cast<void*>(address);
    } else {
        return *static_cast<const Parameter*>(address);
    }
}

// An integer fills a register or a stack slot, whose upper half a caller with 32-bit integers leaves undefined. So
// each is declared with 64 bits, and passed on whole.
template <typename... Parameters>
int forward_to_lapacke(const Invocation& call, AddressList arguments) {
    const auto routine = reinterpret_cast<int (*)(int, Parameters...)>(call.site.displaced.address);
    auto next = arguments.begin();
    return std::apply(routine, std::tuple{call.form.layout, value_at<Parameters>(*next++)...});
}

template <typename... Parameters>
int serve_lapacke(const Export& called, const void* caller, bool work_form, int layout, Parameters... parameters) {
    const Invocation::Form form{work_form, layout, !work_form && lapacke_scans_for_nan()};
    const std::array arguments{address_of(parameters)...};
    return with_invocation(std::mem_fn(&Invocation::run), called, caller, form, AddressList(arguments),
                           &forward_to_lapacke<Parameters...>);
}

}  // namespace tandem::drop_in

// Defines LAPACKE_dgetrf or LAPACKE_dgetrf_work. LAPACK's own ILP64 build appends _64, and OpenBLAS's 64_.
#define TANDEM_LAPACKE_NAMES(name, ...)                \
    TANDEM_LAPACKE_NAME(name, plain, __VA_ARGS__)      \
    TANDEM_LAPACKE_NAME(name##_64, ilp64, __VA_ARGS__) \
    TANDEM_LAPACKE_NAME(name##64_, ilp64, __VA_ARGS__)

#define TANDEM_LAPACKE_NAME(name, spelling, symbol, T, work_form, PARAMETERS, ARGUMENTS)                       \
    extern "C" [[gnu::visibility("default")]] Index name(int layout, TANDEM_UNWRAP PARAMETERS) {               \
        static constexpr Export called{#name, Spelling::spelling, symbols::symbol, precision_of<T>, true};     \
        return serve_lapacke(called, __builtin_return_address(0), work_form, layout, TANDEM_UNWRAP ARGUMENTS); \
    }
