#pragma once

namespace tandem {

// The method that LAPACK's routine of that name has: gesdd and gelsd, or gesvd and gelss. The device has one for all.
enum class SvdMethod { divide_and_conquer, qr_iteration };

}  // namespace tandem
