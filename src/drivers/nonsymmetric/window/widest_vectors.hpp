#pragma once

namespace tandem::nonsymmetric {

#ifdef __x86_64__

// `work` and all that it calls are compiled once more in here.
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(const auto& work) { return work(); }

// The baseline of x86-64 has neither fused multiply-adds nor wide vectors, and takes half as long again.
auto with_widest_vectors(const auto& work) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? with_avx2(work) : work();
}

#else

auto with_widest_vectors(const auto& work) { return work(); }

#endif

}  // namespace tandem::nonsymmetric
