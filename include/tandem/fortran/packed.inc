    ! ---- Eigenproblems in packed storage. They find vectors if z is present. ----

    ! The n of a packed triangle that is one column of so many rows, or -1 if there is none.
    integer(long) function packed_order(rows, cols)
        integer(long), intent(in) :: rows, cols
        packed_order = int(sqrt(2 * real(rows, c_double)), long)
        if (packed_order * (packed_order + 1) / 2 /= rows .or. (rows > 0 .and. cols /= 1)) packed_order = -1
    end function

    type(c_ptr) function packed_address(ap)
        SCALAR, intent(in), target, contiguous :: ap(:)
        packed_address = c_null_ptr
        if (size(ap, kind=long) > 0) packed_address = c_loc(ap(1))
    end function

    ! The checks that all these routines share. `places` are those of w and z, and `orders` those of ap and bp.
    logical function refused_packed(routine, places, orders, w, job, z_shape, s, info) result(wrong)
        character(*), intent(in) :: routine
        integer, intent(in) :: places(2)
        integer(long), intent(in) :: orders(:), z_shape(2)
        real(REAL_KIND), intent(in) :: w(:)
        character(kind=c_char), intent(in) :: job
        type(selection), intent(in), optional :: s
        integer, intent(out), optional :: info
        integer(long) :: n, most
        n = orders(1)
        most = n
        if (present(s)) most = s%most
        wrong = .true.
        if (refused(routine, 1, n < 0, "ap is not one column of n (n + 1) / 2 elements", info)) return
        if (refused(routine, 2, any(orders /= n), "bp and ap differ in size", info)) return
        if (refused(routine, places(1), size(w) < n, "w is shorter than n", info)) return
        wrong = refused(routine, places(2), job == "V" .and. (z_shape(1) /= n .or. z_shape(2) < most), &
            "z is too small", info)
    end function

#define STEM "evd"
#define ON_HOST hpevd
#define ON_GPU hpevd_gpu
#define C_ON_HOST c_hpevd
#define C_ON_GPU c_hpevd_gpu
#include "packed_all.inc"

#define STEM "ev"
#define ON_HOST hpev
#define ON_GPU hpev_gpu
#define C_ON_HOST c_hpev
#define C_ON_GPU c_hpev_gpu
#include "packed_all.inc"

#define STEM "gvd"
#define ON_HOST hpgvd
#define ON_GPU hpgvd_gpu
#define C_ON_HOST c_hpgvd
#define C_ON_GPU c_hpgvd_gpu
#include "packed_pencil.inc"

#define STEM "gv"
#define ON_HOST hpgv
#define ON_GPU hpgv_gpu
#define C_ON_HOST c_hpgv
#define C_ON_GPU c_hpgv_gpu
#include "packed_pencil.inc"

#include "packed_selected.inc"
