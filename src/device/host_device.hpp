#pragma once

// Marks a function that both the kernels and the simulator run.
#ifdef __CUDACC__
#define TANDEM_HOST_DEVICE __host__ __device__
#else
#define TANDEM_HOST_DEVICE
#endif

// Unrolls a loop in device code alone.
#ifdef __CUDA_ARCH__
#define TANDEM_UNROLL(...) _Pragma(TANDEM_PRAGMA_TEXT(unroll __VA_ARGS__))
#define TANDEM_PRAGMA_TEXT(text) #text
#else
#define TANDEM_UNROLL(...)
#endif
