// The runs of workspace arguments in LAPACK's and LAPACKE's lists. Each KIND has KIND_LIST, its parameters, and
// KIND_GIVEN, their value. The includer defines INTEGER, the type of a length, and READ, which gives its value.
#pragma once

#define IF_COMPLEX_sy(...)
#define IF_COMPLEX_he(...) __VA_ARGS__

// clang-format off
#define WORK_LIST(T, sy) T* work, INTEGER lwork
#define WORK_GIVEN(T, sy) Workspaces<T>{{work, READ(lwork)}}

#define EV_LIST(T, sy) WORK_LIST(T, sy) IF_COMPLEX_##sy(, Real<T>* rwork)
#define EV_GIVEN(T, sy) Workspaces<T>{{work, READ(lwork)}, {IF_COMPLEX_##sy(rwork)}}

#define EVX_LIST(T, sy) EV_LIST(T, sy), void* iwork
#define EVX_GIVEN(T, sy) Workspaces<T>{{work, READ(lwork)}, {IF_COMPLEX_##sy(rwork)}, {iwork, 5 * READ(n)}}

#define EVD_LIST(T, sy) WORK_LIST(T, sy) IF_COMPLEX_##sy(, Real<T>* rwork, INTEGER lrwork), void* iwork, INTEGER liwork
#define EVD_GIVEN(T, sy) \
    Workspaces<T>{{work, READ(lwork)}, {IF_COMPLEX_##sy(rwork, READ(lrwork))}, {iwork, READ(liwork)}}
// clang-format on
