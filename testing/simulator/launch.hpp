// One operation on its way into a queue. It declares what it reads and writes, and gets host views of the contents.
#pragma once

#include <functional>
#include <mutex>

#include "machine.hpp"

namespace tandem::simulator {

// What the operation needs from its queue.
enum class Engine { copy, transpose, kernel, level3 };

class Launch {
public:
    Launch(device::Queue& queue, const char* name, Engine engine);

    void require(bool condition, const char* complaint) const;

    template <typename T>
    HostMatrix<const T> reads(DeviceMatrix<const T> a, Shape shape = Shape::rectangle) {
        return use(a, shape, false);
    }
    template <typename T>
    HostMatrix<T> writes(DeviceMatrix<T> a, Shape shape = Shape::rectangle) {
        return use(a, shape, true);
    }
    template <typename T>
    HostVector<const T> reads(DeviceVector<const T> x) {
        return use(x, false);
    }
    template <typename T>
    HostVector<T> writes(DeviceVector<T> x) {
        return use(x, true);
    }

    // For operations whose accesses are no plain views.
    const Allocation& device_allocation(const Region& region) const;
    void declare(const Access& access);

    // Throws if the operation races with a pending one.
    void submit(std::function<void()> work);

private:
    template <typename T>
    HostMatrix<T> use(DeviceMatrix<T> a, Shape shape, bool writes) {
        require(a.rows >= 0 && a.cols >= 0, "has a negative size");
        if (a.empty()) return {nullptr, a.rows, a.cols, std::max<Index>(a.rows, 1)};
        require(a.ld >= a.rows, "has a leading dimension below its number of rows");
        const Region region = region_of(a, shape);
        const Allocation& allocation = device_allocation(region);
        declare({region, writes});
        return {allocation.contents(a.data), a.rows, a.cols, a.ld};
    }

    template <typename T>
    HostVector<T> use(DeviceVector<T> x, bool writes) {
        if (x.stride < 0) return use(x.reversed(), writes).reversed();
        const DeviceMatrix<T> view = x.stride == 1 ? as_column(x) : as_row(x);
        return {use(view, Shape::rectangle, writes).data, x.size, x.stride};
    }

    std::unique_lock<MachineMutex> lock_;
    const device::Queue::State& queue_;
    Task task_;
};

}  // namespace tandem::simulator
