// One call under LAPACK's, LAPACKE's, BLAS's or CBLAS's name. Tandem serves it, or it reaches the displaced routine
// with the caller's own arguments.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "dispatch/entries.hpp"

namespace tandem::drop_in {

using host::Export;
using host::Spelling;
using AddressList = std::span<const void* const>;

// Throws TANDEM_ERROR_INTERNAL if libtandem is of another version.
const dispatch::PrivateEntries& entries();

// Of an argument that came by value, or of the array that it points to.
template <typename Parameter>
const void* address_of(const Parameter& value) {
    if constexpr (std::is_pointer_v<Parameter>) return value;
    return &value;
}

class Invocation {
public:
    // How the arguments come.
    struct Form {
        bool has_workspace = true;
        int layout = TANDEM_COL_MAJOR;
        bool scans_for_nan = false;
    };

    // Calls the displaced routine with a list like the caller's, and returns info.
    using Forward = std::function<int(const Invocation&, AddressList)>;

    // `caller` is the export's return address. The list holds no layout. Throws if there is no memory to find the site.
    Invocation(const Export& called, const void* caller, const Form& form, AddressList arguments, Forward forward);

    // Returns info. What the program's own xerbla throws passes through.
    int run() const;

    const Export& called;
    const host::CallSite site;
    const Form form;

private:
    std::span<const Role> roles() const { return called.symbol.form(called.precision).roles; }

    // Calls visit(role, position) for each argument in the list.
    void for_each_argument(auto visit) const;

    bool calls_the_program() const;
    bool may_come_from_latdf() const;
    int offer() const;
    int answer_query(const dispatch::DropIn& offer) const;
    void report_best_workspace(const dispatch::DropIn& offer) const;
    void raise_workspace(WorkspaceSizes least, bool from_zero) const;
    int refuse(std::size_t position) const;

    AddressList arguments_;
    Forward forward_;
};

// Callers of LAPACK often ignore info, so a failure that LAPACK has no code for goes to stderr too. BLAS has no info,
// and to return would pass a wrong answer for a right one, so there the process ends.
int announce_failure(const Export& called, int code, const char* cause);

// With `info` last in the list, unless it is BLAS.
void serve_fortran(const Export& called, const void* caller, AddressList arguments);

// The displaced routine, if it may have this call at once. Even a tiny call of LAPACK's has many steps that come here.
void* shortcut(const Export& called, const void* caller, AddressList arguments);

// The displaced routine ignores the lengths of option letters that it does not have.
template <typename... Addresses>
void take_fortran_call(const Export& called, const void* caller, Addresses... addresses) {
    using Length = std::size_t;
    static_assert(std::ranges::all_of(symbols::all, [](const Symbol* symbol) { return symbol->letters.size() <= 4; }));
    const std::array<const void*, sizeof...(addresses)> arguments{addresses...};
    void* const displaced = shortcut(called, caller, arguments);
    if (displaced == nullptr) return serve_fortran(called, caller, arguments);
    reinterpret_cast<void (*)(Addresses..., Length, Length, Length, Length)>(displaced)(addresses..., 1, 1, 1, 1);
}

// Returns what body(invocation) does, or the code of a failure to make the invocation.
template <typename... Parts>
int with_invocation(auto body, const Export& called, const Parts&... parts) {
    try {
        return body(Invocation(called, parts...));
    } catch (const Error& error) {
        return announce_failure(called, error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return announce_failure(called, TANDEM_ERROR_HOST_MEMORY, "out of memory");
    }
}

}  // namespace tandem::drop_in

// Defines dgetrf_ and its other spellings. PARAMETERS and ARGUMENTS come in parentheses.
//
// No export declares Fortran's hidden string lengths: NumPy omits them, and a tail call would then write to its stack.
// They are added on the way out.
#define TANDEM_FORTRAN_NAMES(name, ...)                      \
    TANDEM_FORTRAN_NAME(name##_, plain, __VA_ARGS__)         \
    TANDEM_FORTRAN_NAME(name##_64_, ilp64, __VA_ARGS__)      \
    TANDEM_FORTRAN_NAME(scipy_##name##_, scipy, __VA_ARGS__) \
    TANDEM_FORTRAN_NAME(scipy_##name##_64_, scipy_ilp64, __VA_ARGS__)

#define TANDEM_FORTRAN_NAME(name, spelling, symbol, T, PARAMETERS, ARGUMENTS)                        \
    extern "C" [[gnu::visibility("default")]] void name PARAMETERS {                                 \
        static constexpr Export called{#name, Spelling::spelling, symbols::symbol, precision_of<T>}; \
        take_fortran_call(called, __builtin_return_address(0), TANDEM_UNWRAP ARGUMENTS);             \
    }

#define TANDEM_UNWRAP(...) __VA_ARGS__
