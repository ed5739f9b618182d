#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "host/lapack.hpp"
#include "host/scratch.hpp"

namespace tandem::host {

// A host routine together with the workspace that it asks for. Its arguments are LAPACK's, less the workspace and info.
template <Scalar T>
class WithWorkspace {
public:
    // Asks, and takes the memory. `least` also sizes an rwork, iwork or bwork that has no length argument.
    template <typename... Arguments>
    WithWorkspace(const Lapack& lapack, const Symbol& symbol, const WorkspaceSizes& least,
                  const Arguments&... arguments)
        : symbol_(symbol),
          routine_(lapack.routine<T>(symbol)),
          sizes_(ask(least, std::array{routine_.address_of(arguments)...})),
          work_(sizes_.work + overread(std::max({Index{0}, as_size(arguments)...}))),
          reals_(sizes_.reals),
          integers_(sizes_.integers),
          logicals_(least.logicals) {}

    // Returns info.
    template <typename... Arguments>
    int operator()(const Arguments&... arguments) const {
        const Arrays arrays{work_.data, reals_.data, integers_.data, logicals_.data};
        return call(std::array{routine_.address_of(arguments)...}, arrays, sizes_);
    }

    // What the last call left there.
    const T* work() const { return work_.data; }
    const Real<T>* reals() const { return reals_.data; }

private:
    struct Arrays {
        T* work;
        Real<T>* reals;
        Index* integers;
        Index* logicals;
    };

    template <typename Argument>
    static Index as_size(const Argument& argument) {
        if constexpr (std::is_same_v<Argument, Index>) return argument;
        return 0;
    }

    // OpenBLAS's complex gemv reads one column past the end of a row, and LAPACK keeps matrices at the end of `work`.
    Index overread(Index longest_column) const { return is_complex<T> ? std::min(longest_column, sizes_.work) : 0; }

    WorkspaceSizes ask(const WorkspaceSizes& least, std::span<const void* const> arguments) const {
        if (std::ranges::none_of(symbol_.form(precision_of<T>).roles, is_length)) return least;  // it takes no query
        T work{};
        Real<T> reals{};
        Index integers = 0;
        call(arguments, {&work, &reals, &integers, &integers}, {-1, -1, -1});
        const auto length = [&](double answer, Index at_least) {  // single precision may have rounded it down
            const auto wanted = static_cast<Index>(answer * (1.0 + std::numeric_limits<Real<T>>::epsilon()));
            return std::max(routine_.can_count_to(wanted) ? wanted : 0, at_least);
        };
        return {length(std::real(work), std::max<Index>(least.work, 1)), length(reals, least.reals),
                std::max(load_integer(&integers, routine_.wide), least.integers)};
    }

    int call(std::span<const void* const> given, const Arrays& arrays, WorkspaceSizes lengths) const {
        Index info = 0;
        Addresses list;
        auto next = given.begin();
        for (const Role role : symbol_.form(precision_of<T>).roles) {
            switch (role) {
                case Role::work: list.push_back(arrays.work); break;
                case Role::real_work: list.push_back(arrays.reals); break;
                case Role::integer_work: list.push_back(arrays.integers); break;
                case Role::logical_work: list.push_back(arrays.logicals); break;
                case Role::info: list.push_back(&info); break;
                default: list.push_back(is_length(role) ? routine_.address_of(lengths[role]) : *next++);
            }
        }
        routine_.invoke(list, symbol_.letters.size());
        return static_cast<std::int32_t>(info);
    }

    const Symbol& symbol_;
    Routine routine_;
    WorkspaceSizes sizes_;
    Scratch<T> work_;
    Scratch<Real<T>> reals_;
    Scratch<Index> integers_;
    Scratch<Index> logicals_;
};

template <Scalar T, typename... Arguments>
int call_with_workspace(const Lapack& lapack, const Symbol& symbol, const WorkspaceSizes& least,
                        const Arguments&... arguments) {
    return WithWorkspace<T>(lapack, symbol, least, arguments...)(arguments...);
}

}  // namespace tandem::host
