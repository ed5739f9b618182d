// A call that every process of a grid makes, and that the root may solve alone on its GPU.
//
// Each step that a process can refuse or fail ends in a vote, and one reason against is enough. So the processes stay
// together, whatever their settings and devices. Nothing but workspace and W is written before the last vote, so up to
// there ScaLAPACK can still have the call as it came.
//
// A `Call` holds the arguments of one routine: m, n, work and info, and these members:
//
//   returns_at_once()      whether ScaLAPACK would return without a message
//   context()
//   is_sound(grid)         after a query: whether ScaLAPACK would accept what queries leave unchecked
//   shape()                what was asked, for the model
//   copy_sizes()           the elements of the root's two copies
//   problem(copies)        the problem in those, which are null elsewhere
//   gather(grid, transfer, problem)
//   scatter(grid, transfer, problem, found)      sets every output but the values and info
//   imitate_device(grid, hand_on)                calls hand_on(), and gives ScaLAPACK's vectors Tandem's signs
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <optional>
#include <string_view>

#include "core/huge_pages.hpp"
#include "dispatch/gathering.hpp"
#include "dispatch/inside.hpp"
#include "interfaces/scalapack/arguments.hpp"
#include "interfaces/scalapack/root.hpp"
#include "interfaces/scalapack/transfer.hpp"

namespace tandem::scalapack {

// Untouched memory, in huge pages if the system allows: the first touch of small ones takes longer than the messages.
template <Scalar T>
class Buffer {
public:
    bool allocate(Index elements) {
        const std::size_t bytes = static_cast<std::size_t>(elements) * sizeof(T);
        void* memory = nullptr;
        if (bytes > 0 && posix_memalign(&memory, huge_page_bytes, bytes) != 0) return false;
        advise_huge_pages(memory, bytes);
        memory_.reset(static_cast<T*>(memory));
        return true;
    }

    T* data() const { return memory_.get(); }

private:
    struct Free {
        void operator()(T* memory) const { std::free(memory); }
    };

    std::unique_ptr<T, Free> memory_;
};

template <typename Call>
class GatheredCall {
    using T = typename Call::Element;

public:
    // `tandem` is null if libtandem is of another version.
    GatheredCall(const dispatch::Gathering* tandem, const Grid& grid, const Call& call, const ArgumentList& arguments,
                 void* displaced)
        : tandem_(tandem), grid_(grid), call_(call), arguments_(arguments), displaced_(displaced) {}

    // Gathers the problem or hands it on, and says which.
    dispatch::GridCall run(const char* symbol) {
        const char* reason = first_vote();
        if (reason != nullptr) {
            hand_on(reason);
        } else {
            reason = try_to_gather();  // which may go otherwise for the next such call, though the signs must not
            if (reason != nullptr) call_.imitate_device(grid_, [&] { hand_on(reason); });
        }
        if (is_empty() || call_.work.is_query() || *call_.info < 0) return {};
        return {symbol, call_.m, call_.n, grid_.rows(), grid_.cols(), reason, gpu_};
    }

private:
    struct Copies {
        Buffer<T> first;
        Buffer<T> second;
        Buffer<T> tile;
    };

    bool is_empty() const { return call_.m <= 0 || call_.n <= 0; }

    // Returns the reason why such a call is never gathered, if there is one.
    const char* first_vote() {
        const dispatch::Judgement own = judge();
        const auto [reason, any_may_have_device] = grid_.agree({own.reason, own.may_have_device ? 1 : 0});
        return reason == nullptr && any_may_have_device == 0 ? "no-device" : reason;
    }

    // Returns the reason for handing the call on, if it is not over.
    const char* try_to_gather() {
        // The query has ScaLAPACK check the arguments, and report a bad one. It also sets the outputs in the workspace.
        arguments_.query(displaced_);
        if (*call_.info != 0) return nullptr;
        if (const char* reason = grid_.agree({call_.is_sound(grid_) ? nullptr : "arguments"}).reason) return reason;

        const Root root = election_->hold();
        const bool is_root = root.number == grid_.own_number();
        Copies copies;
        const Vote prepared = grid_.agree(is_root ? prepare(root.place, copies) : Vote{});
        if (prepared.reason != nullptr) return prepared.reason;

        const Transfer<T> transfer(grid_, grid_.process(root.number), prepared.number, copies.tile.data());
        const auto problem = call_.problem({copies.first.data(), copies.second.data()});
        call_.gather(grid_, transfer, problem);
        const dispatch::Solution own = is_root ? tandem_->solve(problem, root.place, gpu_) : dispatch::Solution{};
        const Vote solved = grid_.agree({own.reason, own.found});
        if (solved.reason != nullptr) return solved.reason;

        call_.scatter(grid_, transfer, problem, solved.number);
        grid_.broadcast(problem.values, solved.number, grid_.process(root.number));
        return nullptr;
    }

    // Even a query or an empty call has a vote, since ScaLAPACK reports one that only some of the processes make.
    dispatch::Judgement judge() {
        if (tandem_ == nullptr) return {"never"};
        if (is_empty() || call_.work.is_query()) return {"arguments"};
        const dispatch::Judgement judgement = tandem_->judge(call_.shape(), grid_.size());
        if (judgement.reason != nullptr) return judgement;
        try {
            election_.emplace(grid_);
        } catch (const std::bad_alloc&) {
            return {"host-memory"};
        }
        return judgement;
    }

    // The vote's number is that of a tile's elements.
    Vote prepare(const dispatch::GridPlace& place, Copies& copies) {
        constexpr Index element_bytes = sizeof(T);
        const auto [first, second] = call_.copy_sizes();
        const dispatch::Preparation ready = tandem_->prepare(call_.shape(), place, (first + second) * element_bytes);
        if (ready.reason != nullptr) return {ready.reason};
        gpu_ = ready.gpu;
        const Index tile = ready.tile_bytes / element_bytes;
        const bool fits = copies.first.allocate(first) && copies.second.allocate(second) && copies.tile.allocate(tile);
        return {fits ? nullptr : "host-memory", tile};
    }

    // ScaLAPACK's p?sygvx calls p?syevx, which may fit where the pencil did not. Any other reason would hold again.
    void hand_on(std::string_view reason) const {
        std::optional<dispatch::Inside> inside;
        if (!reason.ends_with("-memory")) inside.emplace(__builtin_frame_address(0));
        arguments_.pass_to(displaced_);
    }

    const dispatch::Gathering* tandem_;
    const Grid& grid_;
    const Call& call_;
    const ArgumentList& arguments_;
    void* displaced_;
    std::optional<Election> election_;
    int gpu_ = -1;
};

}  // namespace tandem::scalapack
