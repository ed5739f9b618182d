// device/copy.hpp for the simulator. Even a copy from or to ordinary memory waits for its turn.
#include "device/copy.hpp"

#include <cstring>

#include "launch.hpp"

namespace tandem::device {
namespace {

using simulator::machine;

template <typename Byte>
struct Side {
    Byte* contents;
    MemoryKind kind;
};

template <typename Byte>
Side<Byte> declare_side(simulator::Launch& launch, Byte* data, std::size_t pitch, const Strips& strips) {
    launch.require(data != nullptr, "has a null pointer");
    launch.require(strips.count == 1 || pitch >= strips.bytes, "has strips that overlap each other");
    const simulator::Region region{simulator::address_of(data), 1, static_cast<Index>(strips.bytes),
                                   static_cast<Index>(strips.count), static_cast<Index>(std::max(pitch, strips.bytes))};
    launch.declare({region, !std::is_const_v<Byte>});

    const simulator::Allocation* allocation = machine().memory.find(region.begin);
    if (allocation == nullptr) return {data, MemoryKind::ordinary};
    launch.require(allocation->holds(region), "runs past the end of an allocation");
    return {allocation->contents(data), allocation->location().kind};
}

}  // namespace

void copy_strips(Queue& queue, const Strips& strips) {
    if (strips.bytes == 0 || strips.count == 0) return;
    simulator::Launch launch(queue, "copy_strips", simulator::Engine::copy);
    const auto from = declare_side(launch, static_cast<const std::byte*>(strips.source), strips.source_pitch, strips);
    const auto to = declare_side(launch, static_cast<std::byte*>(strips.target), strips.target_pitch, strips);
    launch.submit([=] {
        for (std::size_t i = 0; i < strips.count; ++i) {
            std::memcpy(to.contents + i * strips.target_pitch, from.contents + i * strips.source_pitch, strips.bytes);
        }
    });

    const std::size_t bytes = strips.bytes * strips.count;
    simulator::Counters& counters = machine().counters;
    if (from.kind != MemoryKind::device && to.kind == MemoryKind::device) counters.uploaded_bytes += bytes;
    if (from.kind == MemoryKind::device && to.kind != MemoryKind::device) counters.downloaded_bytes += bytes;
    if (from.kind == MemoryKind::ordinary || to.kind == MemoryKind::ordinary) counters.pageable_bytes += bytes;
}

}  // namespace tandem::device
