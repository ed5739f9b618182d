// The panel of the symmetric indefinite factorization, against the rows that the simulator and the CPU use.
#include "support/indefinite.hpp"
#include "device/triangular.hpp"

#include "drivers/indefinite/cpu_panel.hpp"
#include "rig.hpp"

namespace tandem::stages {
namespace {

TANDEM_STAGE_SUITE(IndefinitePanel, Scalars);

template <Scalar T>
struct Outcome {
    std::vector<Pivot> swaps;
    std::vector<Pivot> positions;
    Dense<T> a;  // after the panel's update
};

template <Scalar T>
Outcome<T> take_step(SymmetricForm form, const Dense<T>& given, Index width, bool on_cpu) {
    const Index n = given.rows();
    Rig rig;
    device::Queue& queue = rig.context.urgent;
    Workspace& workspace = rig.context.workspace;
    const DeviceMatrix<T> a = rig.upload(given, 1);
    const device::IndefinitePanel<T> panel{rig.matrix<T>(n, width), rig.matrix<T>(n, width), rig.matrix<T>(n, width, 3),
                                           workspace.device_vector<Pivot>(n), workspace.device_vector<Pivot>(width)};
    if (on_cpu) {
        indefinite::CpuPanel<T>(rig.context, form, n, width).factor(a, panel);
    } else {
        device::factor_indefinite_panel(queue, form, a, panel);
    }
    const std::vector<Pivot> swaps = rig.download(panel.swaps);
    const Range factored{0, device::panel_columns(swaps.data(), n, width)};
    const Range rest{factored.end, n};
    device::store_indefinite_panel(queue, form, panel, factored.end, a);
    device::add_symmetric_product(queue, form, -1, form.block(panel.l, rest, factored),
                                  form.block(panel.w, rest, factored), form.block(a, rest, rest));
    return {swaps, rig.download(panel.positions), rig.download(a)};
}

// The panels are narrow enough that rounding decides no pivot.
template <Scalar T>
void expect_as_on_the_cpu(Index n, Index width, const char* kind) {
    for (const SymmetricForm form : support::symmetric_forms<T>()) {
        SCOPED_TRACE(testing::Message() << kind << ", " << n << " x " << width << ", uplo "
                                        << static_cast<char>(form.triangle) << (form.hermitian ? ", Hermitian" : ""));
        const Dense<T> a = support::generate_symmetric<T>(form, n, {kind});
        const Outcome<T> actual = take_step(form, a, width, false);
        const Outcome<T> expected = take_step(form, a, width, true);
        ASSERT_EQ(actual.swaps, expected.swaps);
        EXPECT_EQ(actual.positions, expected.positions);
        const double unit = static_cast<double>(width) * std::numeric_limits<Real<T>>::epsilon();
        EXPECT_PRED1(support::passes, support::relative_difference(actual.a, expected.a) / unit);
        EXPECT_TRUE(support::same_bits(take_step(form, a, width, false).a, actual.a));
    }
}

TYPED_TEST(IndefinitePanel, AgreesWithTheCpuAcrossTheEdgesOfAStrip) {
    for (const char* kind : {"rands", "saddle", "ones"}) {
        for (const Index n : {1, 2, 3, 31, 32, 33, 97}) {
            for (const Index width : {2, 3, 12}) expect_as_on_the_cpu<TypeParam>(n, width, kind);
        }
    }
}

TYPED_TEST(IndefinitePanel, AgreesWithTheCpuOnLargeMatrices) { expect_as_on_the_cpu<TypeParam>(4301, 16, "saddle"); }

}  // namespace
}  // namespace tandem::stages
