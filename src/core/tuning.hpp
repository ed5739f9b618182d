// Every tuned number outside kernels/. They were measured on an H100 with 16 Xeon cores and OpenBLAS.
#pragma once

#include <array>
#include <cstddef>

#include "core/scalar.hpp"

namespace tandem::tuning {

// Trailing updates reach the GPU's peak from a depth of 512. The CPU's time for a panel grows with the square of its
// width, so it gets narrow leaves, and the GPU carries each leaf's update across the rest of the panel.
inline constexpr Index lu_block = 512;
inline constexpr Index lu_leaf = 16;
inline constexpr Index qr_block = 256;
inline constexpr Index qr_leaf = 16;
inline constexpr Index tridiagonal_block = 64;
inline constexpr Index reflector_block = 256;  // when Q is applied
inline constexpr Index host_block = 64;        // the host path's panels, for row-major matrices and geqrs

// With LU's panels on the GPU, a wider block makes the updates faster and the chain of panels slower. The updates
// outweigh that chain as the matrix grows.
inline constexpr Index lu_gpu_least_block = 128;
inline constexpr std::array<Index, 3> lu_gpu_block_doubles_from{4000, 8000, 24000};
inline constexpr Index lu_gpu_leaf = 64;
inline constexpr Index short_lu_alignment = 128;  // of a short panel's width, unless it is the last

// From this order, LU of a device matrix leaves the swaps left of its panels for the end.
inline constexpr Index lu_defers_swaps_from = 8000;

// LU's update of this many columns outlasts the next panel, so it is cut in two. The right part is the smaller.
inline constexpr Index lu_splits_updates_from = 7000;
inline constexpr Index lu_right_part_divisor = 3;

// From this order, the update of a device matrix's last columns may lag behind, and fills the other updates' pauses.
inline constexpr Index lu_lags_from = 12000;
inline constexpr Index lu_lagging_columns = 4096;

// The first slice of a host matrix is factored while the others are uploaded. A wider one would hold up the downloads.
inline constexpr Index upload_slices = 4;

// Panels move to a GPU whose peak rate is this many times the host's.
inline constexpr double gpu_panel_advantage = 4;

// A smaller share of QR's updates is not worth its copies.
inline constexpr double least_cpu_share = 0.05;

// QR with GPU panels. A panel is a small share of the columns, which bounds its own work and the workspace. Complex
// updates are at their peak with narrower ones than real updates are.
inline constexpr Index qr_gpu_leaf = 64;
inline constexpr Index qr_gpu_least_panels = 16;
inline constexpr Index complex_qr_block = 256;
inline constexpr Index real_qr_block = 512;
inline constexpr Index widest_qr_block = 768;
inline constexpr Index widest_qr_block_from = 24000;
inline constexpr Index widest_tall_qr_block = 512;

// From this order and height, QR's updates outlast its panels so far that the host can wait for each leaf's verdict.
inline constexpr Index qr_awaits_verdicts_from = 10000;

// In a matrix of fewer elements, a look-ahead's launches cost more than it hides. Its columns go home so many at a
// time.
inline constexpr Index qr_looks_ahead_from = 6'000'000;
inline constexpr Index small_qr_download_columns = 256;

// Cholesky. With CPU panels the block grows with the matrix, as in LU. The CPU factors only the square on the diagonal.
inline constexpr Index cholesky_least_block = 256;
inline constexpr std::array<Index, 2> cholesky_block_doubles_from{5000, 12000};
inline constexpr Index cholesky_cpu_leaf = 128;
inline constexpr Index cholesky_gpu_block = 1024;
inline constexpr Index cholesky_gpu_leaf = 512;
inline constexpr Index cholesky_first_cut_divisor = 4;  // the first GPU panel is narrower by this part
inline constexpr Index cholesky_last_leaf = 5456;       // up to this order, one launch is quicker than panels and gemm
inline constexpr Index glanced_cholesky_order = 32;     // of the block that is tried before anything is sent

// Bunch-Kaufman. A wider panel makes the updates faster, and each candidate column slower.
inline constexpr Index indefinite_gpu_block = 256;
inline constexpr Index indefinite_cpu_block = 32;
inline constexpr Index indefinite_solve_block = 512;

// Inverses skip the zeros of a triangle in blocks of this many rows.
inline constexpr Index inverse_block = 1024;

// A Q that is formed, or applied to many columns, takes wide blocks once they are a small share of its reflectors.
inline constexpr Index wide_reflector_block = 512;
inline constexpr Index wide_reflector_block_from = 4096;

// A block reflector that is wider than this, and acts on many times as many columns, applies its T in pieces.
inline constexpr Index widest_whole_reflector = 256;
inline constexpr Index pieced_reflector_aspect = 8;
inline constexpr Index reflector_piece = 128;

// With so many times more rows than columns, passes over the matrix outweigh the panels, so geqrf takes fewer. geqrs
// takes narrow blocks, which saves memory and the work of forming T.
inline constexpr Index tall_aspect = 16;
inline constexpr Index tall_qr_least_panels = 4;
inline constexpr Index tall_reflector_block = 64;
inline constexpr Index widest_plain_gram = 64;  // a wider block of reflectors pays three products for an accurate T

// A leaf with no more rows than so many times its columns seldom passes the guard, so it gets no proposal.
inline constexpr Index short_qr_leaf_aspect = 4;

// Going column by column takes a pass over the leaf for each. So a leaf too large for the cache is cut into narrow ones
// if its proposal fails, and that is worth the host's wait for the verdict.
inline constexpr Index qr_cached_leaf_bytes = Index{32} << 20;
inline constexpr Index qr_leaf_pieces = 4;

// QR with column pivoting. A product with this many candidates takes about as long as reading the matrix.
inline constexpr Index pivoted_qr_block = 128;
inline constexpr Index pivot_candidates = 64;
inline constexpr Index most_unwatched_pivot_passes = 8;  // that are queued before the host looks at their outcome

// Divide and conquer. From pieces of a certain size on, a merge's products are worth cutting down to what has not
// deflated. They are made in panels, and the memory for one is the solver's only large allocation.
inline constexpr Index tridiagonal_piece = 4;
inline constexpr Index counted_piece = 1024;
inline constexpr Index merge_panels = 4;
inline constexpr std::size_t gemm_alignment_bytes = 16;

// From larger pieces on, those products interpolate. Wider clusters share their nodes among more roots, and have more
// poles near them.
inline constexpr Index interpolated_piece = 2048;
inline constexpr Index least_clusters_in_piece = 8;
inline constexpr Index widest_cluster = 512;

// With vectors, an eigenvalue this far below the norm is worth bisection. Few random matrices have one.
inline constexpr float bisected_below = 0x1p-20;

// stedc leaves a matrix to the host if it splits into blocks that are all so many times smaller.
inline constexpr Index split_tridiagonal_divisor = 2;

// The two-stage reduction to tridiagonal form. One stage is quicker while the chip holds much of the triangle. In real
// double precision two stages overtake it earlier, but their workspace is free only beside that of the vectors.
inline constexpr double two_stages_from_bytes = 150e6;
inline constexpr Index two_stages_for_double_vectors_from = 4000;
inline constexpr Index two_stages_spare_a_copy_from = 1024;
inline constexpr double two_stage_advantage = 4;
inline constexpr Index band_width = 32;
inline constexpr Index wide_eigenvector_block = 512;  // reflectors, from this many columns on:
inline constexpr Index wide_eigenvector_block_from = 4000;
inline constexpr Index band_block = 256;
inline constexpr Index most_gathered_panels = 16;  // each adds to the latency of the next, however narrow
inline constexpr Index least_band_blocks = 16;     // which bounds the workspace
inline constexpr Index pencil_block = 1024;        // the largest square of a pencil that is reduced in both triangles

// Where a graded matrix's entries fall by more than these factors, the reductions narrow their blocks and do without a
// band. That keeps their errors near those of LAPACK's one stage.
inline constexpr float steepest_fall_in_block = 8;
inline constexpr float steepest_step_in_band = 256;
inline constexpr float steepest_fall_in_half_band = 4;
inline constexpr Index widest_block_with_step = 16;  // with 32, LAPACK's edges may suit the matrix far better than ours
inline constexpr Index narrowest_tridiagonal_block = 8;
inline constexpr Index chance_small_columns = 16;
inline constexpr Index chance_small_rows_at_step = 4;  // with normal entries, more occur in under one matrix in 1000

// LAPACK's packed routines have no blocks. At a higher step than this, even our narrowest would lose digits they keep.
inline constexpr float steepest_step_in_packed = 16384;

// The SVD. From this ratio of rows to columns, a QR first is quicker than reducing the whole matrix. While the trailing
// matrix is small, an update after each panel costs less than the launches that would delay it.
inline constexpr double svd_qr_first_aspect = 1.6;
inline constexpr Index bidiagonal_block = 256;  // columns, and as many rows, whose updates are gathered
inline constexpr Index bidiagonal_gathers_from_bytes = Index{16} << 20;

// The back-transformations cut their long sums into so many runs, which keeps the vectors of a matrix with many equal
// entries about as orthogonal as LAPACK's.
inline constexpr Index svd_projection_runs = 6;

// Below this order, latency bounds the undoing of a chase, and two parts take longer than one.
inline constexpr Index svd_undoes_tails_early_from = 1000;

// The SVD does without a band where the entries fall by more than these factors.
inline constexpr float steepest_fall_in_svd = 16;          // in a step of both rows and columns, or in each half band
inline constexpr float steepest_step_in_svd_rows = 2048;   // in a step of the rows alone
inline constexpr float steepest_fall_in_sparse_svd = 1e6;  // over all the rows, times that over all the columns
inline constexpr Index unbanded_svd_from = 1000;           // below this order, the host is then as quick

// With a first column under this share of every other, the host's fit can be over 100 times as accurate as ours.
inline constexpr float small_first_column_in_gelss = 1e-4;
inline constexpr float small_first_column_in_gelsd = 1e-6;

// A tiny singular value that is so many times below the one before it may be a zero, and gets a second look.
inline constexpr float least_rank_gap = 16;

// The nonsymmetric eigenproblem. Balancing changes a line only if its norms' sum falls below this share, as in LAPACK.
inline constexpr float least_balancing_gain = 0.95F;
inline constexpr Index balance_block = 128;
inline constexpr Index balance_partial_sums = 32;
inline constexpr Index hessenberg_block = 64;
inline constexpr Index shifted_substitution_block = 64;

// The QR iteration. A wider window deflates more for each sweep, and takes the CPU longer for each eigenvalue. Further
// chains of bulges cost a sweep little time, so it takes each shift several times, which saves more than half the
// sweeps.
inline constexpr Index deflation_window = 64;
inline constexpr Index least_deflation_window = 8;
inline constexpr Index least_deflation_windows = 4;  // in the matrix, but none narrower than this:
inline constexpr Index small_deflation_window = 16;
inline constexpr Index shift_repeats = 3;
inline constexpr Index most_bulges = 128;
inline constexpr double deflation_without_sweep = 0.4;  // the share of a window after which the next follows at once
inline constexpr float reordered_size_ratio = 4;        // by which an eigenvalue must exceed one that it passes

// Times the root of the order, this bounds the rounding errors between the copies of a repeated eigenvalue.
inline constexpr float schur_noise_ulps = 2;

// After so many sweeps without a deflation, the window doubles, the shifts are exceptional, or the iteration gives up.
// Within a window those last two follow LAPACK's lahqr.
inline constexpr Index stalls_before_wide_window = 4;
inline constexpr Index exceptional_sweep = 6;
inline constexpr Index most_stalled_sweeps = 300;
inline constexpr int exceptional_window_step = 10;
inline constexpr int most_window_steps_per_row = 30;

// Level-3 BLAS. A tile's gemm takes a few milliseconds, and the steps that are sent ahead keep the GPU busy while the
// copy threads bring a tile home.
inline constexpr Index level3_height = 16384;
inline constexpr Index level3_block = 2048;  // a tile's width and a chunk's depth
inline constexpr Index level3_width_step = 128;
inline constexpr Index least_level3_tiles = 8;
inline constexpr Index least_level3_tile_elements = Index{2} << 20;
inline constexpr Index level3_steps_ahead = 6;
inline constexpr Index level3_result_slots = 3;
inline constexpr Index level3_depth_divisor = 4;  // short of memory, depth goes first: it does not change the traffic
inline constexpr std::size_t level3_most_bytes = std::size_t{4} << 30;
inline constexpr std::size_t level3_least_bytes = std::size_t{16} << 20;          // with less, the host is quicker
inline constexpr std::size_t level3_smallest_tiles_bytes = std::size_t{8} << 10;  // enough for any call

// Emulated double precision. These follow from cuBLAS's manual and the data sheets, and not from measurements.
inline constexpr Index emulated_tile = 2048;  // a real tile's side, and any tile's depth
inline constexpr double unemulated_width =
    512;  // of the panels and diagonal blocks that a factorization presumably keeps

// cuBLAS pads a smaller depth to this. In smaller matrices with many equal entries, the errors also exceed our bounds.
inline constexpr Index least_emulated_size = 128;

// A row of PBLAS's panels. It counts a panel's bytes in 32 bits, so this limits a rank to 2^19 rows.
inline constexpr Index pblas_row_bytes = 4096;

// In a rank's share of a product's largest matrix. With fewer, a GPU gains next to nothing even over one core.
inline constexpr Index pblas_deep_from_elements = Index{1} << 20;

// ScaLAPACK's row swaps, on the host.
inline constexpr Index row_swap_strip = 64;  // columns that a thread takes at a time
inline constexpr Index row_swap_elements_worth_a_thread = Index{1} << 15;
inline constexpr Index host_cache_line_bytes = 64;

// Gathering ScaLAPACK's problems on one rank. On 16 ranks its pdsyevd took at least 17 s at n = 8192 and 0.37 s at
// n = 1728, for which the model grants 14.2 and 0.18 s.
inline constexpr double scalapack_advantage = 1.35;       // over LAPACK on as many cores
inline constexpr double scalapack_column_seconds = 6e-6;  // for each doubling of the ranks
inline constexpr double gathered_bytes_per_second = 0.75e9;
inline constexpr double gathering_seconds_per_rank = 100e-6;
inline constexpr double gathered_share_of_spare_memory = 0.75;
inline constexpr double cuda_host_bytes = 0x1p30;  // an allowance for what CUDA and cuBLAS take as they start

// What the drivers hold on the device, so that nothing is gathered in vain: copies of a matrix, with their panels, and
// further squares of its shorter side for vectors.
inline constexpr double device_copy_with_panels = 1.1;
inline constexpr double device_squares_for_eigenvectors = 2.6;
inline constexpr double device_squares_for_singular_vectors = 4.5;

// Ranks that share a GPU leave this part of its memory to their contexts and queues.
inline constexpr std::size_t shared_gpu_reserve_divisor = 8;

// LAPACKE's scan for NaN.
inline constexpr Index scanned_elements_worth_a_thread = Index{1} << 19;

// Staging: each thread fills one slot while the other is on the bus.
inline constexpr Index slot_bytes = Index{2} << 20;
inline constexpr Index most_copy_threads = 14;
inline constexpr Index row_major_tile_slots = 4;
inline constexpr Index row_major_tiles_per_thread = 8;  // at least, so that the threads end together
inline constexpr Index streamed_from_slots = 64;  // a matrix of this size would not stay in the host's cache anyway

// Out of core. A streamed panel is as deep as gemm needs, and a small share both of the memory and of the rows.
inline constexpr Index streamed_panel = 512;
inline constexpr Index streamed_panels_in_memory = 16;
inline constexpr Index streamed_panels_in_rows = 8;
inline constexpr Index strips_across_slab = 4;  // QR's workspace, each as high as a panel is wide
inline constexpr Index slab_alignment = 64;     // columns, which keeps gemm's operands aligned
inline constexpr Index aligned_slabs_from = 512;
inline constexpr Index slab_shrink_divisor = 32;               // what a slab that was refused gives up
inline constexpr Index transpose_divisor = 32;                 // of the memory, for row-major tiles
inline constexpr Index least_copied_bytes = Index{256} << 10;  // a smaller tile is not worth another thread
inline constexpr Index host_pass_columns = 128;                // or elements, that a thread takes at a time:
inline constexpr Index host_pass_elements = Index{1} << 20;
inline constexpr std::size_t headroom_bytes = std::size_t{512} << 20;  // that CUDA keeps, or this part of what is free:
inline constexpr std::size_t headroom_divisor = 4;
inline constexpr std::size_t free_memory_levels = 16;  // between one power of two and the next
inline constexpr double tolerated_loss_seconds = 1;    // from slabs, where a minimum size replaces the cost model

// A call of so many flops reports its progress, in steps, from a few steps behind the queued work.
inline constexpr double long_call_flops = 1e12;
inline constexpr double progress_step = 0.01;
inline constexpr std::size_t progress_lag = 4;

// Device columns start on a cache line, unless they are so short that the gaps would cost more.
inline constexpr Index column_alignment_bytes = 128;
inline constexpr Index shortest_aligned_column = 256;

// What stays pooled between calls. Pinned memory is the dearer to allocate, and so has fewer sizes.
inline constexpr std::size_t pinned_size_step = std::size_t{1} << 20;
inline constexpr std::size_t device_size_step = std::size_t{32} << 10;
inline constexpr std::size_t idle_pinned_bytes = std::size_t{256} << 20;
inline constexpr std::size_t idle_device_divisor = 16;  // of the device's memory
inline constexpr std::size_t idle_contexts = 4;
inline constexpr std::size_t host_reserve_bytes = std::size_t{4} << 20;

// The host path copies a small row-major matrix whole, and a larger one in panels. It bounds larfb's workspace too.
inline constexpr Index small_row_major_bytes = Index{4} << 20;
inline constexpr Index least_row_major_panels = 8;
inline constexpr Index host_update_columns = 4096;

// OpenBLAS's threaded getrf overflows smaller stacks.
inline constexpr std::size_t getrf_stack_bytes = std::size_t{4} << 20;

// `tandem run --report` counts so many negligible calls in each process.
inline constexpr Index reported_negligible_calls = 10000;

// The cost model. It flatters the host, so that an offloaded call is a sure gain.
inline constexpr double host_core_flops = 70e9;  // double precision, level 3
inline constexpr double host_core_scaling = 0.75;
inline constexpr double host_qr_efficiency = 0.3;
inline constexpr double host_pivoted_qr_efficiency = 0.15;
inline constexpr double host_estimate_byte_seconds = 0.2e-9;  // for all of a condition estimate's passes over a factor
inline constexpr double host_tridiagonal_efficiency = 0.12;
inline constexpr double host_tridiagonal_element_seconds = 30e-9;  // the solver, on one core
inline constexpr double host_stedc_element_seconds = 5e-9;         // the same alone, where nearly everything deflates
inline constexpr double host_stedc_product_share = 0.25;  // of its products, that deflation is presumed to leave
inline constexpr double host_indefinite_efficiency = 0.25;
inline constexpr double host_level2_efficiency = 0.12;  // sytrs and sytri have no blocks
inline constexpr double host_bidiagonal_efficiency = 0.06;
inline constexpr double host_bidiagonal_element_seconds = 20e-9;  // dqds, on one core
inline constexpr double host_rotation_seconds = 0.25e-9;  // times k^3, for each side's vectors in gesvd's QR iteration
inline constexpr double leaf_cost = 24;                   // a flop in a leaf costs as much as this many in level 3
inline constexpr double device_efficiency = 0.5;
inline constexpr double copy_bytes_per_second_and_thread = 3e9;
inline constexpr double bus_bytes_per_second = 20e9;
inline constexpr double slow_bus_bytes_per_second = 10e9;  // presumed of a GPU whose single precision is
inline constexpr double slow_fp64_ratio = 8;               // over so many times as quick as its double
inline constexpr double negligible_volume = 2e6;           // m n k, below which no GPU can gain
inline constexpr double call_seconds = 1.5e-3;
inline constexpr double leaf_seconds = 150e-6;
inline constexpr double substitution_row_seconds = 0.6e-6;
inline constexpr double pivot_search_column_seconds = 13e-6;
inline constexpr double pivot_search_flops = 1.5;  // for each of the factorization's
inline constexpr double usual_estimate_solves = 5;
inline constexpr double estimate_row_seconds = 1.2e-6;  // for all of an estimate's substitutions with a factor
inline constexpr double cpu_tridiagonal_column_seconds = 70e-6;
inline constexpr double gpu_tridiagonal_column_seconds = 8e-6;
inline constexpr double tridiagonal_element_flops = 300;  // of bisection, or of the secular equations
inline constexpr double packed_line_seconds = 5e-6;       // a launch, which unpacks or packs one column
inline constexpr double cpu_bidiagonal_column_seconds = 70e-6;
inline constexpr double gpu_bidiagonal_column_seconds = 11e-6;
inline constexpr double host_hessenberg_efficiency = 0.1;
inline constexpr double host_schur_efficiency = 0.35;
inline constexpr double host_schur_row_seconds = 0.25e-3;  // its windows, on one core; twice that if complex
inline constexpr double schur_row_seconds = 0.08e-3;       // ours, likewise
inline constexpr double cpu_hessenberg_column_seconds = 70e-6;
inline constexpr double gpu_hessenberg_column_seconds = 25e-6;
inline constexpr double cpu_indefinite_column_seconds = 90e-6;
inline constexpr double gpu_indefinite_column_seconds = 6e-6;
inline constexpr double start_seconds = 0.38;  // CUDA's, with the first use of cuBLAS
inline constexpr double start_seconds_per_other_caller = 0.15;
inline constexpr double exit_seconds = 0.12;   // that CUDA adds to a process's end
inline constexpr double risked_seconds = 0.1;  // that a program loses if no call follows the one that starts CUDA
inline constexpr double ptx_compile_seconds = 16;
inline constexpr double presumed_device_flops = 10e12;  // until CUDA has started

}  // namespace tandem::tuning
