// Sends a valid call down one path, falls back to the host where that is allowed, and reports what happened.
#pragma once

#include <functional>
#include <initializer_list>

#include "api/caller.hpp"
#include "api/devices.hpp"
#include "core/problem.hpp"

namespace tandem::api {

using DevicePath = std::function<int(const DeviceLibrary&, Call&)>;
using HostPath = std::function<int(const host::Lapack&)>;

int dispatch(const Caller& caller, const Problem& problem, std::initializer_list<Placement> matrices,
             const DevicePath& device_path, const HostPath& host_path);

// The same for one entry of the device's table. std::ref spares std::function its allocation.
template <Scalar T, typename OnHost, typename Entry, typename... Arguments>
int dispatch(const Caller& caller, const Problem& problem, std::initializer_list<Placement> matrices, OnHost on_host,
             Entry Routines<T>::*entry, Arguments... arguments) {
    const auto device_path = [&](const DeviceLibrary& library, Call& call) {
        const auto& tables = call.plan.slabs.width > 0 ? library.out_of_core : library.routines;
        return (std::get<Routines<T>>(tables).*entry)(call, arguments...);
    };
    const auto host_path = [&](const host::Lapack& lapack) { return on_host(lapack, arguments...); };
    return dispatch(caller, problem, matrices, std::cref(device_path), std::cref(host_path));
}

}  // namespace tandem::api
