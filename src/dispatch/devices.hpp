// Loads a device library at the first call that needs it, and finds out where the caller's memory is.
#pragma once

#include <optional>

#include "core/settings.hpp"
#include "dispatch/device_library.hpp"
#include "routines/arguments.hpp"

namespace tandem::dispatch {

// Throws TANDEM_ERROR_NO_DEVICE with the reason. A failure is final for the process.
const DeviceLibrary& device_library(Backend backend);

// The same, with the outcome left in device_state().
void start_device(Backend backend);

enum class DeviceState { not_started, running, missing, forked };

DeviceState device_state(Backend backend);
bool device_runs_ptx(Backend backend);  // false until it has started

// Whether the device library and a driver are installed. It does not start CUDA.
bool device_may_exist(Backend backend);

// Whether the program has made a GPU current on this thread. It does not start CUDA either.
bool thread_has_context(Backend backend);

// How long the start took, for the first to ask once it is over. Otherwise 0.
double take_start_seconds(Backend backend);

// Ranks, or grids of them, take a node's GPUs in turn. Without an ordinal, it is the local rank's turn.
int device_for_host_matrices(const DeviceLibrary& library, std::optional<Index> ordinal = {});

// Some failures end a call, and others the device. After note_failure, device_lost asks that device which it was.
void note_failure(Backend backend);
bool device_lost(Backend backend, std::optional<Index> ordinal = {});

// The peak rate, in that precision, of the device chosen at the start; before that, a guess.
double device_flops(Backend backend, Precision precision);

// The same under emulation. It is 0 before the start, and after it, with a message, if there is no emulation.
double emulated_flops(Backend backend);

// The device that owns the device arrays, or else the current one, or under MPI the local rank's if all arrays are the
// host's. An array in the wrong place is a bad argument.
int owning_device(const DeviceLibrary& library, const Arguments& arguments);

// An empty call with device matrices needs no device, but must not write a count into one's memory.
void require_host_outputs(Backend backend, const Arguments& arguments);

}  // namespace tandem::dispatch
