#include "rig.hpp"

#include "support/generate.hpp"

namespace tandem::stages {
namespace {

TANDEM_STAGE_SUITE(Rigs, Reals);

TYPED_TEST(Rigs, ReturnWhatWasUploaded) {
    Rig rig;
    const Dense<TypeParam> a = support::generate<TypeParam>(7, 5);
    const std::vector<TypeParam> x{1, 2, 3};
    EXPECT_TRUE(same_bits(rig.download(rig.upload(a, 2)), a));
    EXPECT_EQ(rig.download(rig.upload(x)), x);
    EXPECT_EQ(eigen_plan<TypeParam>(7, 4).hetrd.block, 4);
}

}  // namespace
}  // namespace tandem::stages
