#pragma once

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/machine.hpp"
#include "core/matrix.hpp"
#include "core/tuning.hpp"
#include "transfer/pool.hpp"

namespace tandem {

// Device memory that is shared by stages which never run at the same time. So a stage sets up nothing there when it is
// made, and keeps no result there while another runs.
class Overlay {
    friend class Workspace;

    std::vector<std::span<std::byte>> blocks_;
};

// The scratch memory of one call, uninitialised. It all lasts until the workspace is destroyed.
class Workspace {
public:
    explicit Workspace(const Resources& resources) : resources_(resources) {}

    template <typename T>
    DeviceMatrix<T> device_matrix(Index rows, Index cols) {
        const bool aligned = rows >= tuning::shortest_aligned_column;
        const Index ld = aligned ? round_up(rows, tuning::column_alignment_bytes / Index{sizeof(T)}) : rows;
        return {device_vector<T>(ld * cols).data, rows, cols, std::max<Index>(ld, 1)};
    }

    template <typename T>
    DeviceVector<T> device_vector(Index size) {
        return {static_cast<T*>(on_device(bytes<T>(size))), size};
    }

    // Pinned where possible. Ordinary memory works too, only slower.
    template <typename T>
    HostMatrix<T> pinned_matrix(Index rows, Index cols) {
        return {pinned_vector<T>(rows * cols).data, rows, cols, std::max<Index>(rows, 1)};
    }

    template <typename T>
    HostVector<T> pinned_vector(Index size) {
        return {static_cast<T*>(pinned(bytes<T>(size))), size};
    }

    template <typename T>
    HostVector<T> host_vector(Index size) {
        return {static_cast<T*>(ordinary(bytes<T>(size))), size};
    }

    // What `make_stage` allocates on the device lies in the overlay's blocks, and adds one where none has room. So the
    // stage with the largest needs should come first.
    void overlay(Overlay& shared, const std::function<void()>& make_stage);

    // The same for two stages alone.
    void overlay(const std::function<void()>& first, const std::function<void()>& second);

    // The caller's data is about to change. A shortage could no longer fall back to the host, so from here on an
    // allocation is a fault.
    void seal() { sealed_ = true; }
    bool is_sealed() const { return sealed_; }

    std::size_t device_bytes() const { return device_bytes_; }
    std::size_t pinned_bytes() const { return pinned_bytes_; }

private:
    struct Free {
        void operator()(void* memory) const noexcept { std::free(memory); }
    };

    // A stage that is being made.
    struct Stage {
        Overlay* overlay;
        std::vector<std::span<std::byte>> unused;
    };

    template <typename T>
    static std::size_t bytes(Index size) {
        return static_cast<std::size_t>(size) * sizeof(T);
    }

    void require_unsealed() const;
    void* on_device(std::size_t bytes);
    std::span<std::byte> take(std::span<Stage> stages, std::size_t bytes);
    std::span<std::byte> lease(std::size_t bytes);
    void* pinned(std::size_t bytes);
    void* ordinary(std::size_t bytes);

    const Resources& resources_;
    std::vector<Pool::Lease> device_leases_;
    std::vector<Pool::Lease> pinned_leases_;
    std::vector<Stage> stages_;  // each is part of the one before
    std::vector<std::unique_ptr<void, Free>> ordinary_;
    std::size_t device_bytes_ = 0;
    std::size_t pinned_bytes_ = 0;
    bool sealed_ = false;
};

}  // namespace tandem
