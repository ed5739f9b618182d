// The kernels' tuned numbers, chosen on an H100. Counts of threads, lanes and columns are powers of two.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tandem::kernels::tuning {

// The scratch of an urgent or a bulk queue, of which a call holds up to three. cuBLAS needs all of it to split QR's
// deep products. Our kernels use a part.
inline constexpr std::size_t queue_bytes = std::size_t{32} << 20;
inline constexpr std::size_t scratch_bytes = std::size_t{16} << 20;
inline constexpr int streams_with_kept_scratch = 32;

// CUDA loads a kernel at its first launch, which may come after the caller's data has changed. So this much stays free.
inline constexpr std::size_t room_for_code = std::size_t{128} << 20;

// A context takes 523 MiB of an H200. With less than this free, calls on host matrices stay in the program's.
inline constexpr std::size_t room_for_own_context = std::size_t{4} << 30;

// Pinned workspace from this size on is touched by so many threads, and then registered.
inline constexpr std::size_t registered_from_bytes = std::size_t{8} << 20;
inline constexpr std::size_t touching_threads = 4;

// The part of the L2 cache that a matrix can fill and still be found there by the next call.
inline constexpr double usable_cache = 0.7;

// gemv
inline constexpr int gemv_threads_per_multiprocessor = 512;  // enough to saturate memory; also the largest block
inline constexpr int gemv_loads_in_flight = 8;               // packs for each thread
inline constexpr int gemv_rounds_without_layers = 4;         // that many cost less than adding up layers
inline constexpr int gemv_threads = 256;
inline constexpr int gemv_min_lanes = 4;            // two memory sectors
inline constexpr int gemv_min_lanes_when_wide = 8;  // a cache line, which memory delivers faster
inline constexpr int gemv_wide_columns = 2048;
inline constexpr int gemvt_shared_columns = 2;  // that share each load of x
inline constexpr int gemvt_packs_per_lane = 12;
inline constexpr int gemvt_threads_for_short_columns = 128;

// hemv
inline constexpr int hemv_batch = 8;  // columns that a warp loads at once
inline constexpr int hemv_tiles_down = 16;
inline constexpr int hemv_min_warps = 2;
inline constexpr int hemv_max_warps = 8;
inline constexpr int hemv_resident_blocks = 3;  // of that size on a multiprocessor, which caps the registers
inline constexpr int hemv_tiles_across = 64;
inline constexpr int hemv_min_tile_columns = 16;
inline constexpr int hemv_max_tile_columns = 256;
inline constexpr int hemv_finish_threads = 256;
inline constexpr std::size_t hemv_boundary_bytes = 128;  // a warp's rows start on a cache line

// dgemm
inline constexpr int dgemm_slice_depth = 16;
inline constexpr int dgemm_stages = 3;
inline constexpr int dgemm_band = 12;                    // tiles
inline constexpr std::int64_t dgemm_shallow_layer = 64;  // the least depth of a layer,
inline constexpr std::int64_t dgemm_deep_layer = 512;    // and of one that shares its multiprocessor
inline constexpr std::int64_t dgemm_most_layers = 32;
inline constexpr int dgemm_layers_in_flight = 16;
inline constexpr int dgemm_narrow_tiles_up_to = 64;                   // in depth
inline constexpr double dgemm_least_blocks_per_multiprocessor = 0.2;  // with fewer, cuBLAS's smaller tiles win

// dgemm in large tiles
inline constexpr int large_dgemm_stages = 4;
inline constexpr int large_dgemm_request_after = 8;  // products of a step, by when all warps have ended the step before
inline constexpr double large_dgemm_least_fill = 0.88;       // of its waves of one tile on each multiprocessor,
inline constexpr double large_dgemm_least_bulk_fill = 0.65;  // and on a bulk queue
inline constexpr int large_dgemm_least_waves_in_square = 8;  // of which it updates a triangle

// cgemm3m
inline constexpr int cgemm3m_least_depth = 128;
inline constexpr int cgemm3m_least_tiles_per_multiprocessor = 1;

// swap_rows
inline constexpr int swap_batch = 512;  // swaps in one gather, which takes two threads for each
inline constexpr int swap_trace_threads = 64;
inline constexpr int swap_bytes_per_thread = 160;  // with these, a full batch takes all of a multiprocessor's registers
inline constexpr int swap_multiprocessor_divisor = 4;

// permute_rows
inline constexpr int permutation_threads = 1024;

// factor_lu_leaf
inline constexpr int lu_leaf_columns = 128;
inline constexpr int lu_bytes_per_thread = 256;  // of the leaf: half the registers that a thread of a full block has
inline constexpr int lu_min_threads = 128;
inline constexpr int lu_max_threads = 512;
inline constexpr int lu_cluster_blocks = 16;
inline constexpr int lu_cluster_rows_per_block = 128;  // until the cluster is full
inline constexpr int lu_grid_rows_per_block = 512;     // until the GPU is full
inline constexpr int lu_tall_leaf_columns = 8;
inline constexpr int lu_tall_threads = 256;
inline constexpr int lu_tall_blocks_per_multiprocessor = 4;

// factor_short_lu
inline constexpr int short_lu_threads = 256;
inline constexpr int short_lu_depths[] = {4, 5, 6, 8, 9, 12, 16};  // rows for each thread
inline constexpr int short_lu_column_bytes_per_thread = 128;
inline constexpr int short_lu_bytes_per_thread = 576;  // of the panel: a little over half of a thread's registers
inline constexpr int short_lu_block_columns = 8;       // at most
inline constexpr int short_lu_most_blocks = 132;
inline constexpr int short_lu_pause_nanoseconds = 100;  // between polls, for each block that leads first

// factor_cholesky_leaf
inline constexpr int cholesky_warps = 4;  // which sets the order of a tile
inline constexpr int cholesky_resident_blocks = 2;

// factor_indefinite_panel
inline constexpr int indefinite_threads = 512;
inline constexpr int indefinite_lanes = 4;  // of one row of L

// cuBLAS's rank-k update is slower than its gemm, so a larger one is halved, at a multiple of the tile.
inline constexpr int largest_whole_herk = 3072;
inline constexpr int herk_tile = 256;

// QR leaves
inline constexpr int qr_proposal_side = 16;             // of its square of threads
inline constexpr int qr_short_leaf_elements = 1 << 18;  // up to which the proposal's own launch sums the Gram matrix
inline constexpr int qr_least_gram_run = 64;            // rows
inline constexpr int qr_most_gram_runs = 32;
inline constexpr int qr_gram_bytes_in_flight = 256;  // for each thread
inline constexpr int qr_warps = 16;
inline constexpr int qr_accepting_warps = 8;
inline constexpr int qr_patch_rows = 128;  // that a block holds in registers
inline constexpr int qr_messages_in_flight = 4;
inline constexpr int qr_most_strips = 256;

// The search for the pivots of a QR
inline constexpr int pivot_threads = 128;
inline constexpr int pivot_loads_in_flight = 16;
inline constexpr int column_swap_threads = 64;

// A panel of the reduction to tridiagonal form
inline constexpr int hetrd_tile_warps = 12;
inline constexpr int hetrd_strip_warps = 4;
inline constexpr int hetrd_least_tile = 8;  // until the GPU is full
inline constexpr int hetrd_batch_columns = 4;
inline constexpr int hetrd_patch_bytes = 160;  // for each thread
inline constexpr int hetrd_most_patch_depth = 6;
inline constexpr int hetrd_slot_bytes = 32;  // a memory sector
inline constexpr int hetrd_messages_in_flight = 4;
inline constexpr int hetrd_lanes_for_parts = 4;  // of one row of A x
inline constexpr int hetrd_lanes_for_corrections = 8;

// The end of that reduction
inline constexpr int hetrd_end_warps = 8;
inline constexpr int hetrd_end_bytes_per_thread = 576;  // of the matrix: a little over half of the registers

// The tridiagonal eigensolvers
inline constexpr int merge_threads = 128;
inline constexpr int deflation_threads = 512;
inline constexpr int secular_threads_per_multiprocessor = 4096;
inline constexpr int secular_min_lanes = 4;
inline constexpr int secular_poles_per_lane = 4;  // at least
inline constexpr int bisection_threads = 128;
inline constexpr int bisection_threads_per_multiprocessor = 256;  // at most
inline constexpr int bisection_tile_rows = 1024;

// The two-stage reduction, and the product with its second stage's reflectors
inline constexpr int hermitian_product_warps = 8;
inline constexpr int hermitian_product_chunk = 32;  // real columns
inline constexpr int hermitian_product_run = 256;   // columns
inline constexpr int hermitian_product_resident_blocks = 2;
inline constexpr double hermitian_product_start_steps = 3;  // what starting and ending a block costs, in tiles
inline constexpr int one_pass_product_from = 2048;          // rows
inline constexpr int one_pass_most_totals = 16;             // for the tiles that share columns
inline constexpr int chase_resident_blocks = 8;             // on a multiprocessor, which caps the registers
inline constexpr int bulge_pass_groups = 12;                // more save memory traffic, and take registers
inline constexpr int bulge_strips_per_block = 8;
inline constexpr int bulge_batch_groups = 4;  // of real ones
inline constexpr int bulge_batches_ahead = 2;
inline constexpr int bulge_batches_behind = 2;       // how far the warps may drift apart
inline constexpr int bulge_groups_beside_loads = 2;  // at the end of a step
inline constexpr int bulge_reports_in_lead = 16;     // a report stalls its warp, and a late one the pass behind
inline constexpr int bulge_most_steps_per_report = 32;
inline constexpr int bulge_most_passes = 16;  // in a launch

// The least workspace holds up to so many whole passes, and one for so many rows. That is under a quarter of the
// matrix.
inline constexpr int bulge_most_passes_in_work = 10;
inline constexpr int bulge_rows_per_pass_in_work = 1000;

// The band reduction's gathered updates
inline constexpr int pair_bytes_in_flight = 168;                 // for a thread that has 64 registers
inline constexpr int pair_halved_blocks_per_multiprocessor = 2;  // up to which sums in two parts are quicker
inline constexpr int run_sums_in_flight = 8;
inline constexpr int run_products_in_flight = 4;

// Copies and other passes over a matrix
inline constexpr int pass_threads = 256;

// The nonsymmetric eigenproblem
inline constexpr int reflector_threads = 512;
inline constexpr int shifted_substitution_threads = 64;
inline constexpr int sweep_reflect_threads = 128;
inline constexpr int pass_elements_per_thread = 4;

// triangular_factor and substitute
inline constexpr int factor_rows = 4;    // of T, in a block
inline constexpr int factor_batch = 16;  // entries of G in flight
inline constexpr int factor_most_threads = 256;
inline constexpr int substitution_warps = 8;
inline constexpr int substitution_batch = 8;             // steps
inline constexpr int substitution_products_at_once = 4;  // of tiles, between branches, so that their loads overlap
inline constexpr int substitution_columns_per_warp = 4;
inline constexpr int substitution_narrow_columns_per_multiprocessor = 2;  // up to which a warp takes only one

}  // namespace tandem::kernels::tuning
