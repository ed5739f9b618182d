// What every suite shares: settings with a scope, the places where a matrix can be, and the fixtures.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "simulator/controls.hpp"
#include "support/api.hpp"
#include "support/checks.hpp"
#include "support/generate.hpp"

namespace tandem::suites {

using namespace support;

template <Scalar T>
using Limits = std::numeric_limits<Real<T>>;

// A process-wide setting for as long as this object lives.
class Setting {
public:
    Setting(const char* name, const std::string& value);
    Setting(const char* name, Index value) : Setting(name, std::to_string(value)) {}
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;
    ~Setting();

private:
    const char* name_;
    std::optional<std::string> previous_;
};

enum class Route { device, host, automatic };           // TANDEM_OFFLOAD is always, never, or left alone
enum class Form { host, gpu, gpu_with_device_arrays };  // the arrays are ipiv, tau and w

// One way to call a routine. Leading dimensions have guarded padding, and every call checks it.
struct Place {
    const char* name;
    Route route;
    Form form;
    Storage storage;
};

inline constexpr Index padding = 3;
inline constexpr Storage by_columns{Layout::column_major, padding};
inline constexpr Storage by_rows{Layout::row_major, padding};

inline constexpr Place pageable{"pageable, by columns", Route::device, Form::host, by_columns};
inline constexpr Place pageable_rows{"pageable, by rows", Route::device, Form::host, by_rows};
inline constexpr Place pinned{
    "pinned, by columns", Route::device, Form::host, {Layout::column_major, padding, Memory::pinned}};
inline constexpr Place pinned_rows{
    "pinned, by rows", Route::device, Form::host, {Layout::row_major, padding, Memory::pinned}};
inline constexpr Place on_device{"on the device", Route::device, Form::gpu, by_columns};
inline constexpr Place all_on_device{"on the device, arrays too", Route::device, Form::gpu_with_device_arrays,
                                     by_columns};
inline constexpr Place host_path{"host path, by columns", Route::host, Form::host, by_columns};
inline constexpr Place host_path_rows{"host path, by rows", Route::host, Form::host, by_rows};
inline constexpr Place routed{"auto, by columns", Route::automatic, Form::host, by_columns};
inline constexpr Place routed_rows{"auto, by rows", Route::automatic, Form::host, by_rows};

inline constexpr std::array places{pageable,  pageable_rows, pinned,    pinned_rows,
                                   on_device, all_on_device, host_path, host_path_rows};

// With blocks of 8 the CPU's leaves have 4 columns, and these sizes lie on both sides of each edge.
inline constexpr Index small_block = 8;
inline constexpr std::array<Index, 13> edge_sizes{1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 27};

using PlaceBody = std::function<void(const Place&)>;
void for_each_place(const PlaceBody& body);

// Each shape in every place, with small blocks.
void for_shapes(std::initializer_list<std::array<Index, 3>> shapes,
                const std::function<void(Index m, Index n, Index k, const Place&)>& body);

// Every pair of edge sizes, with small blocks, in every place. On a GPU, where allocating is slow, the places take
// turns at the shapes that are not square.
void for_each_edge_shape(const std::function<void(Index m, Index n, const Place&)>& body);

// Seeded draws of a shape, a block size, a kind of matrix and a place, with any padding.
void for_random_problems(const std::function<void(Index m, Index n, const Recipe&, const Place&)>& body);

// The hard cases run in every place at a few orders and block sizes; under --order N, once, with default blocks.
void for_each_scale(const std::function<void(Index n, const Place&)>& body);
inline std::optional<Index> requested_order;

// Under --exhaustive the sweeps over faults and schedules take all their cases, and not a sample.
inline bool exhaustive = false;

bool on_simulator();
const simulator::Controls& simulator_controls();

// Null, with dlerror set, if it cannot be loaded.
void* open_drop_in();

// Runs the body in a process that has not called Tandem yet. For tests without a fixture.
void in_new_process(const std::function<void()>& body);

// Afterwards the simulator must have seen no violation and hold no work.
class Suite : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;
};

class SimulatorSuite : public Suite {
protected:
    void SetUp() override;
};

using Scalars = ::testing::Types<float, double, std::complex<float>, std::complex<double>>;

struct PrecisionName {
    template <Scalar T>
    static std::string GetName(int /*index*/) {
        return {precision_letter<T>};
    }
};

#define TANDEM_TYPED_SUITE(Name)  \
    template <Scalar T>           \
    class Name : public Suite {}; \
    TYPED_TEST_SUITE(Name, Scalars, PrecisionName)

}  // namespace tandem::suites
