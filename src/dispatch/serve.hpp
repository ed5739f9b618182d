// The way into every routine, for every interface.
#pragma once

#include <span>

#include "dispatch/boundary.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/nan_scan.hpp"

namespace tandem::dispatch {

// The arguments are those of the description's `parse`. Returns info, or the code of an error.
template <template <Scalar> class Routine, Scalar T, typename... Parameters>
int serve(const Caller& caller, Parameters... parameters) noexcept {
    return guarded([&] {
        Arguments check(caller.convention);
        const auto routine = Routine<T>::parse(check, parameters...);
        if constexpr (requires { routine.least_workspace(); }) {
            const bool enough = caller.drop_in == nullptr || caller.drop_in->accepts(routine.least_workspace());
            if (!enough || caller.convention.is_query) return 0;
        }
        const int info = execute(caller, RequestFor(routine, precision_of<T>, check));
        if constexpr (requires { Routine<T>::lapack_refuses_nan; }) {
            const bool gave_up =
                info > 0 && caller.drop_in != nullptr && caller.drop_in->stage == DropIn::Stage::served;
            if (const int position = gave_up ? position_of_nan(check) : 0) return -position;
        }
        return info;
    });
}

// LAPACK does not look at every argument in every call, so any address may be null. In a query that of a real number
// may even be wild: NumPy asks gelsd before it has set its pointer to rcond.
template <typename Parameter>
Parameter read_argument(const void* address, const Convention& convention) {
    if constexpr (std::is_pointer_v<Parameter>) {
        return reinterpret_cast<Parameter>(const_cast<void*>(address));  // it may point to a function
    } else if constexpr (std::same_as<Parameter, Index>) {
        return address != nullptr ? host::load_integer(address, convention.wide_integers) : 0;
    } else {
        if (Scalar<Parameter> && convention.is_query) return {};
        return address != nullptr ? *static_cast<const Parameter*>(address) : Parameter{};
    }
}

template <typename Parameter>
constexpr bool suits(Role role) {
    if (std::same_as<Parameter, char>) return role == Role::option;
    if (std::is_pointer_v<Parameter>) return role == Role::array || role == Role::count;
    if (std::same_as<Parameter, Index>)
        return role == Role::size || role == Role::leading_dimension || role == Role::integer ||
               role == Role::last_index;
    return role == Role::scalar;
}

template <typename... Parameters>
constexpr bool matches(std::span<const Role> roles, bool has_superb) {
    std::array<Role, host::Addresses::capacity> parsed{};
    const auto is_parsed = [](Role role) { return !is_workspace(role) && role != Role::info; };
    auto end = std::ranges::copy_if(roles, parsed.begin(), is_parsed).out;
    if (has_superb) *end++ = Role::array;
    const std::array<bool (*)(Role), sizeof...(Parameters)> tests{suits<Parameters>...};
    return std::equal(parsed.begin(), end, tests.begin(), tests.end(), [](Role role, auto test) { return test(role); });
}

// The same with the arguments by address, as Fortran has them.
template <template <Scalar> class Routine, Scalar T>
int serve_by_address(const Caller& caller, std::span<const void* const> addresses) noexcept {
    return [&]<typename... Parameters>(Routine<T> (*)(Arguments&, Parameters...)) {
        static_assert(
            matches<Parameters...>(Routine<T>::symbol.form(precision_of<T>).roles, Routine<T>::symbol.has_superb),
            "parse and signatures.toml disagree");
        auto next = addresses.begin();
        const std::tuple values{read_argument<Parameters>(*next++, caller.convention)...};
        return std::apply([&](Parameters... parameters) { return serve<Routine, T>(caller, parameters...); }, values);
    }(Routine<T>::parse);
}

}  // namespace tandem::dispatch
