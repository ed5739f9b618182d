// Copies between the host and the device. Host memory must stay as it is until the queue has passed the copy.
#pragma once

#include <cstddef>

#include "core/matrix.hpp"
#include "device/queue.hpp"

namespace tandem::device {

// `count` runs of `bytes` bytes each. Sizes and pitches have no limit.
struct Strips {
    const void* source;
    std::size_t source_pitch;
    void* target;
    std::size_t target_pitch;
    std::size_t bytes;
    std::size_t count;
};

// Source and target may each be any kind of memory.
void copy_strips(Queue& queue, const Strips& strips);

template <typename T, Space from, Space to>
void copy_between(Queue& queue, Matrix<const T, from> source, Matrix<T, to> target) {
    if (target.empty()) return;
    const auto bytes = [](Index elements) { return static_cast<std::size_t>(elements) * sizeof(T); };
    copy_strips(queue, {source.data, bytes(source.ld), target.data, bytes(target.ld), bytes(target.rows),
                        static_cast<std::size_t>(target.cols)});
}

template <typename T>
void upload(Queue& queue, HostMatrixIn<T> source, DeviceMatrix<T> target) {
    copy_between(queue, source, target);
}

template <typename T>
void download(Queue& queue, DeviceMatrixIn<T> source, HostMatrix<T> target) {
    copy_between(queue, source, target);
}

// The vectors have stride 1.
template <typename T>
void upload(Queue& queue, HostVectorIn<T> source, DeviceVector<T> target) {
    upload(queue, as_column(source), as_column(target));
}

template <typename T>
void download(Queue& queue, DeviceVectorIn<T> source, HostVector<T> target) {
    download(queue, as_column(source), as_column(target));
}

}  // namespace tandem::device
