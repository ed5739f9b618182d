// Generated from src/routines/signatures.toml. Do not edit.
#pragma once

#include <array>

#include "core/symbol.hpp"

namespace tandem::symbols {
namespace roles {

using enum Role;

inline constexpr std::array of_getrf{size, size, array, leading_dimension, array, info};
inline constexpr std::array of_getrs{option, size, size, array, leading_dimension, array, array, leading_dimension,
                                     info};
inline constexpr std::array of_gesv{size, size, array, leading_dimension, array, array, leading_dimension, info};
inline constexpr std::array of_getri{size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_potrf{option, size, array, leading_dimension, info};
inline constexpr std::array of_potrs{option, size, size, array, leading_dimension, array, leading_dimension, info};
inline constexpr std::array of_posv{option, size, size, array, leading_dimension, array, leading_dimension, info};
inline constexpr std::array of_potri{option, size, array, leading_dimension, info};
inline constexpr std::array of_sytrf{option, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_hetrf{option, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_sytrs{option, size, size, array, leading_dimension, array, array, leading_dimension,
                                     info};
inline constexpr std::array of_hetrs{option, size, size, array, leading_dimension, array, array, leading_dimension,
                                     info};
inline constexpr std::array of_sysv{
    option, size, size, array, leading_dimension, array, array, leading_dimension, work, work_length, info};
inline constexpr std::array of_hesv{
    option, size, size, array, leading_dimension, array, array, leading_dimension, work, work_length, info};
inline constexpr std::array of_sytri{option, size, array, leading_dimension, array, work, info};
inline constexpr std::array of_hetri{option, size, array, leading_dimension, array, work, info};
inline constexpr std::array of_sycon{option, size,  array, leading_dimension, array,
                                     scalar, array, work,  integer_work,      info};
inline constexpr std::array of_complex_sycon{option, size, array, leading_dimension, array, scalar, array, work, info};
inline constexpr std::array of_hecon{option, size,  array, leading_dimension, array,
                                     scalar, array, work,  integer_work,      info};
inline constexpr std::array of_complex_hecon{option, size, array, leading_dimension, array, scalar, array, work, info};
inline constexpr std::array of_trtri{option, option, size, array, leading_dimension, info};
inline constexpr std::array of_trtrs{
    option, option, option, size, size, array, leading_dimension, array, leading_dimension, info};
inline constexpr std::array of_gecon{option, size, array, leading_dimension, scalar, array, work, integer_work, info};
inline constexpr std::array of_complex_gecon{option, size,      array, leading_dimension, scalar, array,
                                             work,   real_work, info};
inline constexpr std::array of_pocon{option, size, array, leading_dimension, scalar, array, work, integer_work, info};
inline constexpr std::array of_complex_pocon{option, size,      array, leading_dimension, scalar, array,
                                             work,   real_work, info};
inline constexpr std::array of_trcon{option, option, option,       size, array, leading_dimension,
                                     array,  work,   integer_work, info};
inline constexpr std::array of_complex_trcon{option, option, option,    size, array, leading_dimension,
                                             array,  work,   real_work, info};
inline constexpr std::array of_geqrf{size, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_geqrs{size, size,        size, array, leading_dimension, array, array, leading_dimension,
                                     work, work_length, info};
inline constexpr std::array of_orgqr{size, size, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_ormqr{
    option, option,      size, size, size, array, leading_dimension, array, array, leading_dimension,
    work,   work_length, info};
inline constexpr std::array of_gels{option, size,        size, size, array, leading_dimension, array, leading_dimension,
                                    work,   work_length, info};
inline constexpr std::array of_geqp3{size, size, array, leading_dimension, array, array, work, work_length, info};
inline constexpr std::array of_complex_geqp3{size,  size, array,       leading_dimension, array,
                                             array, work, work_length, real_work,         info};
inline constexpr std::array of_gelsy{size,  size,   size,  array, leading_dimension, array, leading_dimension,
                                     array, scalar, count, work,  work_length,       info};
inline constexpr std::array of_complex_gelsy{
    size,  size,   size,  array, leading_dimension, array,     leading_dimension,
    array, scalar, count, work,  work_length,       real_work, info};
inline constexpr std::array of_gelqf{size, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_orglq{size, size, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_ormlq{
    option, option,      size, size, size, array, leading_dimension, array, array, leading_dimension,
    work,   work_length, info};
inline constexpr std::array of_heevd{
    option, option, size, array, leading_dimension, array, work, work_length, integer_work, integer_work_length, info};
inline constexpr std::array of_complex_heevd{option,
                                             option,
                                             size,
                                             array,
                                             leading_dimension,
                                             array,
                                             work,
                                             work_length,
                                             real_work,
                                             real_work_length,
                                             integer_work,
                                             integer_work_length,
                                             info};
inline constexpr std::array of_heev{option, option, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_complex_heev{option, option, size,        array,     leading_dimension,
                                            array,  work,   work_length, real_work, info};
inline constexpr std::array of_heevr{option,
                                     option,
                                     option,
                                     size,
                                     array,
                                     leading_dimension,
                                     scalar,
                                     scalar,
                                     integer,
                                     integer,
                                     scalar,
                                     count,
                                     array,
                                     array,
                                     leading_dimension,
                                     array,
                                     work,
                                     work_length,
                                     integer_work,
                                     integer_work_length,
                                     info};
inline constexpr std::array of_complex_heevr{option,
                                             option,
                                             option,
                                             size,
                                             array,
                                             leading_dimension,
                                             scalar,
                                             scalar,
                                             integer,
                                             integer,
                                             scalar,
                                             count,
                                             array,
                                             array,
                                             leading_dimension,
                                             array,
                                             work,
                                             work_length,
                                             real_work,
                                             real_work_length,
                                             integer_work,
                                             integer_work_length,
                                             info};
inline constexpr std::array of_heevx{
    option,  option, option, size,  array, leading_dimension, scalar, scalar,      integer,
    integer, scalar, count,  array, array, leading_dimension, work,   work_length, integer_work,
    array,   info};
inline constexpr std::array of_complex_heevx{
    option,       option, option, size,  array, leading_dimension, scalar, scalar,      integer,
    integer,      scalar, count,  array, array, leading_dimension, work,   work_length, real_work,
    integer_work, array,  info};
inline constexpr std::array of_hegvd{
    integer,           option, option, size,        array,        leading_dimension,   array,
    leading_dimension, array,  work,   work_length, integer_work, integer_work_length, info};
inline constexpr std::array of_complex_hegvd{integer,
                                             option,
                                             option,
                                             size,
                                             array,
                                             leading_dimension,
                                             array,
                                             leading_dimension,
                                             array,
                                             work,
                                             work_length,
                                             real_work,
                                             real_work_length,
                                             integer_work,
                                             integer_work_length,
                                             info};
inline constexpr std::array of_hegv{integer,           option, option, size,        array, leading_dimension, array,
                                    leading_dimension, array,  work,   work_length, info};
inline constexpr std::array of_complex_hegv{
    integer, option, option,      size,      array, leading_dimension, array, leading_dimension,
    array,   work,   work_length, real_work, info};
inline constexpr std::array of_hegvx{
    integer, option,  option, option, size,  array, leading_dimension, array, leading_dimension, scalar,       scalar,
    integer, integer, scalar, count,  array, array, leading_dimension, work,  work_length,       integer_work, array,
    info};
inline constexpr std::array of_complex_hegvx{integer,
                                             option,
                                             option,
                                             option,
                                             size,
                                             array,
                                             leading_dimension,
                                             array,
                                             leading_dimension,
                                             scalar,
                                             scalar,
                                             integer,
                                             integer,
                                             scalar,
                                             count,
                                             array,
                                             array,
                                             leading_dimension,
                                             work,
                                             work_length,
                                             real_work,
                                             integer_work,
                                             array,
                                             info};
inline constexpr std::array of_hegst{integer, option, size, array, leading_dimension, array, leading_dimension, info};
inline constexpr std::array of_hetrd{option, size,  array, leading_dimension, array,
                                     array,  array, work,  work_length,       info};
inline constexpr std::array of_stedc{
    option, size, array, array, array, leading_dimension, work, work_length, integer_work, integer_work_length, info};
inline constexpr std::array of_complex_stedc{option,       size,
                                             array,        array,
                                             array,        leading_dimension,
                                             work,         work_length,
                                             real_work,    real_work_length,
                                             integer_work, integer_work_length,
                                             info};
inline constexpr std::array of_orgtr{option, size, array, leading_dimension, array, work, work_length, info};
inline constexpr std::array of_ormtr{
    option, option,      option, size, size, array, leading_dimension, array, array, leading_dimension,
    work,   work_length, info};
inline constexpr std::array of_hpevd{
    option, option, size, array, array, array, leading_dimension, work, work_length, integer_work, integer_work_length,
    info};
inline constexpr std::array of_complex_hpevd{option,
                                             option,
                                             size,
                                             array,
                                             array,
                                             array,
                                             leading_dimension,
                                             work,
                                             work_length,
                                             real_work,
                                             real_work_length,
                                             integer_work,
                                             integer_work_length,
                                             info};
inline constexpr std::array of_hpev{option, option, size, array, array, array, leading_dimension, work, info};
inline constexpr std::array of_complex_hpev{option, option,    size, array, array, array, leading_dimension,
                                            work,   real_work, info};
inline constexpr std::array of_hpevx{option,  option,       option, size,  array, scalar, scalar,
                                     integer, integer,      scalar, count, array, array,  leading_dimension,
                                     work,    integer_work, array,  info};
inline constexpr std::array of_complex_hpevx{option,  option,    option,       size,  array, scalar, scalar,
                                             integer, integer,   scalar,       count, array, array,  leading_dimension,
                                             work,    real_work, integer_work, array, info};
inline constexpr std::array of_hpgvd{integer,
                                     option,
                                     option,
                                     size,
                                     array,
                                     array,
                                     array,
                                     array,
                                     leading_dimension,
                                     work,
                                     work_length,
                                     integer_work,
                                     integer_work_length,
                                     info};
inline constexpr std::array of_complex_hpgvd{integer,
                                             option,
                                             option,
                                             size,
                                             array,
                                             array,
                                             array,
                                             array,
                                             leading_dimension,
                                             work,
                                             work_length,
                                             real_work,
                                             real_work_length,
                                             integer_work,
                                             integer_work_length,
                                             info};
inline constexpr std::array of_hpgv{integer,           option, option, size, array, array, array, array,
                                    leading_dimension, work,   info};
inline constexpr std::array of_complex_hpgv{integer,           option, option,    size, array, array, array, array,
                                            leading_dimension, work,   real_work, info};
inline constexpr std::array of_hpgvx{integer, option,       option,  option, size,  array, array, scalar,
                                     scalar,  integer,      integer, scalar, count, array, array, leading_dimension,
                                     work,    integer_work, array,   info};
inline constexpr std::array of_complex_hpgvx{
    integer, option,    option,       option, size,  array, array, scalar,
    scalar,  integer,   integer,      scalar, count, array, array, leading_dimension,
    work,    real_work, integer_work, array,  info};
inline constexpr std::array of_geev{option,
                                    option,
                                    size,
                                    array,
                                    leading_dimension,
                                    array,
                                    array,
                                    array,
                                    leading_dimension,
                                    array,
                                    leading_dimension,
                                    work,
                                    work_length,
                                    info};
inline constexpr std::array of_complex_geev{
    option, option,      size,      array, leading_dimension, array, array, leading_dimension, array, leading_dimension,
    work,   work_length, real_work, info};
inline constexpr std::array of_geevx{option,
                                     option,
                                     option,
                                     option,
                                     size,
                                     array,
                                     leading_dimension,
                                     array,
                                     array,
                                     array,
                                     leading_dimension,
                                     array,
                                     leading_dimension,
                                     count,
                                     count,
                                     array,
                                     array,
                                     array,
                                     array,
                                     work,
                                     work_length,
                                     integer_work,
                                     info};
inline constexpr std::array of_complex_geevx{option,
                                             option,
                                             option,
                                             option,
                                             size,
                                             array,
                                             leading_dimension,
                                             array,
                                             array,
                                             leading_dimension,
                                             array,
                                             leading_dimension,
                                             count,
                                             count,
                                             array,
                                             array,
                                             array,
                                             array,
                                             work,
                                             work_length,
                                             real_work,
                                             info};
inline constexpr std::array of_gees{
    option, option,      array,        size, array, leading_dimension, count, array, array, array, leading_dimension,
    work,   work_length, logical_work, info};
inline constexpr std::array of_complex_gees{
    option, option,      array,     size,         array, leading_dimension, count, array, array, leading_dimension,
    work,   work_length, real_work, logical_work, info};
inline constexpr std::array of_geesx{option,
                                     option,
                                     array,
                                     option,
                                     size,
                                     array,
                                     leading_dimension,
                                     count,
                                     array,
                                     array,
                                     array,
                                     leading_dimension,
                                     array,
                                     array,
                                     work,
                                     work_length,
                                     integer_work,
                                     integer_work_length,
                                     logical_work,
                                     info};
inline constexpr std::array of_complex_geesx{option,
                                             option,
                                             array,
                                             option,
                                             size,
                                             array,
                                             leading_dimension,
                                             count,
                                             array,
                                             array,
                                             leading_dimension,
                                             array,
                                             array,
                                             work,
                                             work_length,
                                             real_work,
                                             logical_work,
                                             info};
inline constexpr std::array of_gebal{option, size, array, leading_dimension, count, count, array, info};
inline constexpr std::array of_gehrd{size,  integer, last_index,  array, leading_dimension,
                                     array, work,    work_length, info};
inline constexpr std::array of_orghr{size,  integer, last_index,  array, leading_dimension,
                                     array, work,    work_length, info};
inline constexpr std::array of_hseqr{
    option, option, size,  integer,           last_index, array,       leading_dimension,
    array,  array,  array, leading_dimension, work,       work_length, info};
inline constexpr std::array of_complex_hseqr{
    option, option,      size, integer, last_index, array, leading_dimension, array, array, leading_dimension,
    work,   work_length, info};
inline constexpr std::array of_trevc{
    option,  option, array, size, array, leading_dimension, array, leading_dimension, array, leading_dimension,
    integer, count,  work,  info};
inline constexpr std::array of_complex_trevc{
    option,  option, array, size,      array, leading_dimension, array, leading_dimension, array, leading_dimension,
    integer, count,  work,  real_work, info};
inline constexpr std::array of_gesdd{option,
                                     size,
                                     size,
                                     array,
                                     leading_dimension,
                                     array,
                                     array,
                                     leading_dimension,
                                     array,
                                     leading_dimension,
                                     work,
                                     work_length,
                                     integer_work,
                                     info};
inline constexpr std::array of_complex_gesdd{option,
                                             size,
                                             size,
                                             array,
                                             leading_dimension,
                                             array,
                                             array,
                                             leading_dimension,
                                             array,
                                             leading_dimension,
                                             work,
                                             work_length,
                                             real_work,
                                             integer_work,
                                             info};
inline constexpr std::array of_gesvd{option,
                                     option,
                                     size,
                                     size,
                                     array,
                                     leading_dimension,
                                     array,
                                     array,
                                     leading_dimension,
                                     array,
                                     leading_dimension,
                                     work,
                                     work_length,
                                     info};
inline constexpr std::array of_complex_gesvd{option,
                                             option,
                                             size,
                                             size,
                                             array,
                                             leading_dimension,
                                             array,
                                             array,
                                             leading_dimension,
                                             array,
                                             leading_dimension,
                                             work,
                                             work_length,
                                             real_work,
                                             info};
inline constexpr std::array of_gelsd{size,  size,   size,  array, leading_dimension, array,        leading_dimension,
                                     array, scalar, count, work,  work_length,       integer_work, info};
inline constexpr std::array of_complex_gelsd{
    size,  size, size,        array,     leading_dimension, array, leading_dimension, array, scalar,
    count, work, work_length, real_work, integer_work,      info};
inline constexpr std::array of_gelss{size,  size,   size,  array, leading_dimension, array, leading_dimension,
                                     array, scalar, count, work,  work_length,       info};
inline constexpr std::array of_complex_gelss{
    size,  size,   size,  array, leading_dimension, array,     leading_dimension,
    array, scalar, count, work,  work_length,       real_work, info};
inline constexpr std::array of_gemm{
    option, option,           size, size, size, scalar, array, leading_dimension, array, leading_dimension, scalar,
    array,  leading_dimension};
inline constexpr std::array of_symm{
    option, option,           size, size, scalar, array, leading_dimension, array, leading_dimension, scalar,
    array,  leading_dimension};
inline constexpr std::array of_hemm{
    option, option,           size, size, scalar, array, leading_dimension, array, leading_dimension, scalar,
    array,  leading_dimension};
inline constexpr std::array of_trsm{
    option, option, option, option, size, size, scalar, array, leading_dimension, array, leading_dimension};
inline constexpr std::array of_trmm{
    option, option, option, option, size, size, scalar, array, leading_dimension, array, leading_dimension};
inline constexpr std::array of_syrk{option, option,           size, size, scalar, array, leading_dimension, scalar,
                                    array,  leading_dimension};
inline constexpr std::array of_herk{option, option,           size, size, scalar, array, leading_dimension, scalar,
                                    array,  leading_dimension};
inline constexpr std::array of_syr2k{
    option, option,           size, size, scalar, array, leading_dimension, array, leading_dimension, scalar,
    array,  leading_dimension};
inline constexpr std::array of_her2k{
    option, option,           size, size, scalar, array, leading_dimension, array, leading_dimension, scalar,
    array,  leading_dimension};

}  // namespace roles

inline constexpr Symbol getrf{
    0, Symbol::Kind::lapack, {"getrf", roles::of_getrf}, {"getrf", roles::of_getrf}, "", 0, 2, false, false};
inline constexpr Symbol getrs{
    1, Symbol::Kind::lapack, {"getrs", roles::of_getrs}, {"getrs", roles::of_getrs}, "N", 1, 2, false, false};
inline constexpr Symbol gesv{
    2, Symbol::Kind::lapack, {"gesv", roles::of_gesv}, {"gesv", roles::of_gesv}, "", 0, 2, false, false};
inline constexpr Symbol getri{
    3, Symbol::Kind::lapack, {"getri", roles::of_getri}, {"getri", roles::of_getri}, "", 0, 1, false, false};
inline constexpr Symbol potrf{
    4, Symbol::Kind::lapack, {"potrf", roles::of_potrf}, {"potrf", roles::of_potrf}, "L", 1, 1, false, false};
inline constexpr Symbol potrs{
    5, Symbol::Kind::lapack, {"potrs", roles::of_potrs}, {"potrs", roles::of_potrs}, "L", 1, 2, false, false};
inline constexpr Symbol posv{
    6, Symbol::Kind::lapack, {"posv", roles::of_posv}, {"posv", roles::of_posv}, "L", 1, 2, false, false};
inline constexpr Symbol potri{
    7, Symbol::Kind::lapack, {"potri", roles::of_potri}, {"potri", roles::of_potri}, "L", 1, 1, false, false};
inline constexpr Symbol sytrf{
    8, Symbol::Kind::lapack, {"sytrf", roles::of_sytrf}, {"sytrf", roles::of_sytrf}, "L", 1, 1, false, false};
inline constexpr Symbol hetrf{
    9, Symbol::Kind::lapack, {"sytrf", roles::of_hetrf}, {"hetrf", roles::of_hetrf}, "L", 1, 1, false, false};
inline constexpr Symbol sytrs{
    10, Symbol::Kind::lapack, {"sytrs", roles::of_sytrs}, {"sytrs", roles::of_sytrs}, "L", 1, 2, false, false};
inline constexpr Symbol hetrs{
    11, Symbol::Kind::lapack, {"sytrs", roles::of_hetrs}, {"hetrs", roles::of_hetrs}, "L", 1, 2, false, false};
inline constexpr Symbol sysv{
    12, Symbol::Kind::lapack, {"sysv", roles::of_sysv}, {"sysv", roles::of_sysv}, "L", 1, 2, false, false};
inline constexpr Symbol hesv{
    13, Symbol::Kind::lapack, {"sysv", roles::of_hesv}, {"hesv", roles::of_hesv}, "L", 1, 2, false, false};
inline constexpr Symbol sytri{
    14, Symbol::Kind::lapack, {"sytri", roles::of_sytri}, {"sytri", roles::of_sytri}, "L", 1, 1, false, false};
inline constexpr Symbol hetri{
    15, Symbol::Kind::lapack, {"sytri", roles::of_hetri}, {"hetri", roles::of_hetri}, "L", 1, 1, false, false};
inline constexpr Symbol sycon{
    16, Symbol::Kind::lapack, {"sycon", roles::of_sycon}, {"sycon", roles::of_complex_sycon}, "L", 1, 1, false, false};
inline constexpr Symbol hecon{
    17, Symbol::Kind::lapack, {"sycon", roles::of_hecon}, {"hecon", roles::of_complex_hecon}, "L", 1, 1, false, false};
inline constexpr Symbol trtri{
    18, Symbol::Kind::lapack, {"trtri", roles::of_trtri}, {"trtri", roles::of_trtri}, "LN", 2, 1, false, false};
inline constexpr Symbol trtrs{
    19, Symbol::Kind::lapack, {"trtrs", roles::of_trtrs}, {"trtrs", roles::of_trtrs}, "LNN", 3, 2, false, false};
inline constexpr Symbol gecon{
    20, Symbol::Kind::lapack, {"gecon", roles::of_gecon}, {"gecon", roles::of_complex_gecon}, "O", 1, 1, false, false};
inline constexpr Symbol pocon{
    21, Symbol::Kind::lapack, {"pocon", roles::of_pocon}, {"pocon", roles::of_complex_pocon}, "L", 1, 1, false, false};
inline constexpr Symbol trcon{
    22,   Symbol::Kind::lapack, {"trcon", roles::of_trcon}, {"trcon", roles::of_complex_trcon}, "OLN", 3, 1, false,
    false};
inline constexpr Symbol geqrf{
    23, Symbol::Kind::lapack, {"geqrf", roles::of_geqrf}, {"geqrf", roles::of_geqrf}, "", 0, 2, false, false};
inline constexpr Symbol geqrs{
    24, Symbol::Kind::extension, {"geqrs", roles::of_geqrs}, {"geqrs", roles::of_geqrs}, "", 0, 3, false, false};
inline constexpr Symbol orgqr{
    25, Symbol::Kind::lapack, {"orgqr", roles::of_orgqr}, {"ungqr", roles::of_orgqr}, "", 0, 3, false, false};
inline constexpr Symbol ormqr{
    26, Symbol::Kind::lapack, {"ormqr", roles::of_ormqr}, {"unmqr", roles::of_ormqr}, "LN", 2, 3, false, false};
inline constexpr Symbol gels{
    27, Symbol::Kind::lapack, {"gels", roles::of_gels}, {"gels", roles::of_gels}, "N", 1, 3, false, false};
inline constexpr Symbol geqp3{
    28, Symbol::Kind::lapack, {"geqp3", roles::of_geqp3}, {"geqp3", roles::of_complex_geqp3}, "", 0, 2, false, false};
inline constexpr Symbol gelsy{
    29, Symbol::Kind::lapack, {"gelsy", roles::of_gelsy}, {"gelsy", roles::of_complex_gelsy}, "", 0, 3, false, false};
inline constexpr Symbol gelqf{
    30, Symbol::Kind::lapack, {"gelqf", roles::of_gelqf}, {"gelqf", roles::of_gelqf}, "", 0, 2, false, false};
inline constexpr Symbol orglq{
    31, Symbol::Kind::lapack, {"orglq", roles::of_orglq}, {"unglq", roles::of_orglq}, "", 0, 3, false, false};
inline constexpr Symbol ormlq{
    32, Symbol::Kind::lapack, {"ormlq", roles::of_ormlq}, {"unmlq", roles::of_ormlq}, "LN", 2, 3, false, false};
inline constexpr Symbol heevd{
    33, Symbol::Kind::lapack, {"syevd", roles::of_heevd}, {"heevd", roles::of_complex_heevd}, "NL", 2, 1, false, false};
inline constexpr Symbol heev{
    34, Symbol::Kind::lapack, {"syev", roles::of_heev}, {"heev", roles::of_complex_heev}, "NL", 2, 1, false, false};
inline constexpr Symbol heevr{
    35,   Symbol::Kind::lapack, {"syevr", roles::of_heevr}, {"heevr", roles::of_complex_heevr}, "NAL", 3, 1, false,
    false};
inline constexpr Symbol heevx{
    36,   Symbol::Kind::lapack, {"syevx", roles::of_heevx}, {"heevx", roles::of_complex_heevx}, "NAL", 3, 1, false,
    false};
inline constexpr Symbol hegvd{
    37, Symbol::Kind::lapack, {"sygvd", roles::of_hegvd}, {"hegvd", roles::of_complex_hegvd}, "NL", 3, 1, false, false};
inline constexpr Symbol hegv{
    38, Symbol::Kind::lapack, {"sygv", roles::of_hegv}, {"hegv", roles::of_complex_hegv}, "NL", 3, 1, false, false};
inline constexpr Symbol hegvx{
    39,   Symbol::Kind::lapack, {"sygvx", roles::of_hegvx}, {"hegvx", roles::of_complex_hegvx}, "NAL", 4, 1, false,
    false};
inline constexpr Symbol hegst{
    40, Symbol::Kind::lapack, {"sygst", roles::of_hegst}, {"hegst", roles::of_hegst}, "L", 2, 1, false, false};
inline constexpr Symbol hetrd{
    41, Symbol::Kind::lapack, {"sytrd", roles::of_hetrd}, {"hetrd", roles::of_hetrd}, "L", 1, 1, false, false};
inline constexpr Symbol stedc{
    42, Symbol::Kind::lapack, {"stedc", roles::of_stedc}, {"stedc", roles::of_complex_stedc}, "N", 1, 1, false, false};
inline constexpr Symbol orgtr{
    43, Symbol::Kind::lapack, {"orgtr", roles::of_orgtr}, {"ungtr", roles::of_orgtr}, "L", 1, 1, false, false};
inline constexpr Symbol ormtr{
    44, Symbol::Kind::lapack, {"ormtr", roles::of_ormtr}, {"unmtr", roles::of_ormtr}, "LLN", 3, 2, false, false};
inline constexpr Symbol hpevd{
    45, Symbol::Kind::lapack, {"spevd", roles::of_hpevd}, {"hpevd", roles::of_complex_hpevd}, "NL", 2, 1, false, false};
inline constexpr Symbol hpev{
    46, Symbol::Kind::lapack, {"spev", roles::of_hpev}, {"hpev", roles::of_complex_hpev}, "NL", 2, 1, false, false};
inline constexpr Symbol hpevx{
    47,   Symbol::Kind::lapack, {"spevx", roles::of_hpevx}, {"hpevx", roles::of_complex_hpevx}, "NAL", 3, 1, false,
    false};
inline constexpr Symbol hpgvd{
    48, Symbol::Kind::lapack, {"spgvd", roles::of_hpgvd}, {"hpgvd", roles::of_complex_hpgvd}, "NL", 3, 1, false, false};
inline constexpr Symbol hpgv{
    49, Symbol::Kind::lapack, {"spgv", roles::of_hpgv}, {"hpgv", roles::of_complex_hpgv}, "NL", 3, 1, false, false};
inline constexpr Symbol hpgvx{
    50,   Symbol::Kind::lapack, {"spgvx", roles::of_hpgvx}, {"hpgvx", roles::of_complex_hpgvx}, "NAL", 4, 1, false,
    false};
inline constexpr Symbol geev{
    51, Symbol::Kind::lapack, {"geev", roles::of_geev}, {"geev", roles::of_complex_geev}, "NN", 2, 1, false, false};
inline constexpr Symbol geevx{
    52,   Symbol::Kind::lapack, {"geevx", roles::of_geevx}, {"geevx", roles::of_complex_geevx}, "NNNN", 4, 1, false,
    false};
inline constexpr Symbol gees{
    53, Symbol::Kind::lapack, {"gees", roles::of_gees}, {"gees", roles::of_complex_gees}, "NN", 3, 1, false, false};
inline constexpr Symbol geesx{
    54,   Symbol::Kind::lapack, {"geesx", roles::of_geesx}, {"geesx", roles::of_complex_geesx}, "NNN", 4, 1, false,
    false};
inline constexpr Symbol gebal{
    55, Symbol::Kind::lapack, {"gebal", roles::of_gebal}, {"gebal", roles::of_gebal}, "S", 1, 1, false, false};
inline constexpr Symbol gehrd{
    56, Symbol::Kind::lapack, {"gehrd", roles::of_gehrd}, {"gehrd", roles::of_gehrd}, "", 0, 1, false, false};
inline constexpr Symbol orghr{
    57, Symbol::Kind::lapack, {"orghr", roles::of_orghr}, {"unghr", roles::of_orghr}, "", 0, 1, false, false};
inline constexpr Symbol hseqr{
    58, Symbol::Kind::lapack, {"hseqr", roles::of_hseqr}, {"hseqr", roles::of_complex_hseqr}, "SN", 2, 1, false, false};
inline constexpr Symbol trevc{
    59, Symbol::Kind::lapack, {"trevc", roles::of_trevc}, {"trevc", roles::of_complex_trevc}, "LA", 3, 1, false, false};
inline constexpr Symbol gesdd{
    60, Symbol::Kind::lapack, {"gesdd", roles::of_gesdd}, {"gesdd", roles::of_complex_gesdd}, "N", 1, 2, false, false};
inline constexpr Symbol gesvd{
    61, Symbol::Kind::lapack, {"gesvd", roles::of_gesvd}, {"gesvd", roles::of_complex_gesvd}, "NN", 2, 2, true, false};
inline constexpr Symbol gelsd{
    62, Symbol::Kind::lapack, {"gelsd", roles::of_gelsd}, {"gelsd", roles::of_complex_gelsd}, "", 0, 3, false, true};
inline constexpr Symbol gelss{
    63, Symbol::Kind::lapack, {"gelss", roles::of_gelss}, {"gelss", roles::of_complex_gelss}, "", 0, 3, false, false};
inline constexpr Symbol gemm{
    64, Symbol::Kind::blas, {"gemm", roles::of_gemm}, {"gemm", roles::of_gemm}, "NN", 2, 3, false, false};
inline constexpr Symbol symm{
    65, Symbol::Kind::blas, {"symm", roles::of_symm}, {"symm", roles::of_symm}, "LL", 2, 2, false, false};
inline constexpr Symbol hemm{
    66, Symbol::Kind::blas, {"symm", roles::of_hemm}, {"hemm", roles::of_hemm}, "LL", 2, 2, false, false};
inline constexpr Symbol trsm{
    67, Symbol::Kind::blas, {"trsm", roles::of_trsm}, {"trsm", roles::of_trsm}, "LLNN", 4, 2, false, false};
inline constexpr Symbol trmm{
    68, Symbol::Kind::blas, {"trmm", roles::of_trmm}, {"trmm", roles::of_trmm}, "LLNN", 4, 2, false, false};
inline constexpr Symbol syrk{
    69, Symbol::Kind::blas, {"syrk", roles::of_syrk}, {"syrk", roles::of_syrk}, "LN", 2, 2, false, false};
inline constexpr Symbol herk{
    70, Symbol::Kind::blas, {"syrk", roles::of_herk}, {"herk", roles::of_herk}, "LN", 2, 2, false, false};
inline constexpr Symbol syr2k{
    71, Symbol::Kind::blas, {"syr2k", roles::of_syr2k}, {"syr2k", roles::of_syr2k}, "LN", 2, 2, false, false};
inline constexpr Symbol her2k{
    72, Symbol::Kind::blas, {"syr2k", roles::of_her2k}, {"her2k", roles::of_her2k}, "LN", 2, 2, false, false};
inline constexpr Symbol getrf2{73, Symbol::Kind::helper, {"getrf2", {}}, {"getrf2", {}}, "", 0, 0, false, false};
inline constexpr Symbol larfg{74, Symbol::Kind::helper, {"larfg", {}}, {"larfg", {}}, "", 0, 0, false, false};
inline constexpr Symbol larft{75, Symbol::Kind::helper, {"larft", {}}, {"larft", {}}, "", 0, 0, false, false};
inline constexpr Symbol larfb{76, Symbol::Kind::helper, {"larfb", {}}, {"larfb", {}}, "", 0, 0, false, false};
inline constexpr Symbol trsna{77, Symbol::Kind::helper, {"trsna", {}}, {"trsna", {}}, "", 0, 0, false, false};
inline constexpr Symbol trsen{78, Symbol::Kind::helper, {"trsen", {}}, {"trsen", {}}, "", 0, 0, false, false};

inline constexpr std::array all{
    &getrf, &getrs, &gesv,  &getri,  &potrf, &potrs, &posv,  &potri, &sytrf, &hetrf, &sytrs, &hetrs, &sysv,  &hesv,
    &sytri, &hetri, &sycon, &hecon,  &trtri, &trtrs, &gecon, &pocon, &trcon, &geqrf, &geqrs, &orgqr, &ormqr, &gels,
    &geqp3, &gelsy, &gelqf, &orglq,  &ormlq, &heevd, &heev,  &heevr, &heevx, &hegvd, &hegv,  &hegvx, &hegst, &hetrd,
    &stedc, &orgtr, &ormtr, &hpevd,  &hpev,  &hpevx, &hpgvd, &hpgv,  &hpgvx, &geev,  &geevx, &gees,  &geesx, &gebal,
    &gehrd, &orghr, &hseqr, &trevc,  &gesdd, &gesvd, &gelsd, &gelss, &gemm,  &symm,  &hemm,  &trsm,  &trmm,  &syrk,
    &herk,  &syr2k, &her2k, &getrf2, &larfg, &larft, &larfb, &trsna, &trsen};

}  // namespace tandem::symbols
