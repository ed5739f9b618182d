! The Fortran module. With an argument, the program makes that failing call without info, and must stop.
module checks
    use, intrinsic :: iso_c_binding
    use tandem
    implicit none

    character(16) :: reported_routine = ""
    real(c_double) :: reported_fraction = 0

contains

    subroutine note_progress(routine, fraction)
        character(*), intent(in) :: routine
        real(c_double), intent(in) :: fraction
        reported_routine = routine
        reported_fraction = fraction
    end subroutine

    subroutine expect(condition, what)
        logical, intent(in) :: condition
        character(*), intent(in) :: what
        if (condition) return
        print '(2a)', "failed: ", what
        error stop 2
    end subroutine

end module

#define CONJUGATE

#define SCALAR real(wp)
#define DEVICE_MATRIX tandem_smatrix_gpu
module s_tests
    use, intrinsic :: iso_c_binding, only: wp => c_float
#include "fortran_kind.inc"
end module

#define SCALAR real(wp)
#define DEVICE_MATRIX tandem_dmatrix_gpu
module d_tests
    use, intrinsic :: iso_c_binding, only: wp => c_double
#include "fortran_kind.inc"
end module

#undef CONJUGATE
#define CONJUGATE conjg
#define IS_COMPLEX

#define SCALAR complex(wp)
#define DEVICE_MATRIX tandem_cmatrix_gpu
module c_tests
    use, intrinsic :: iso_c_binding, only: wp => c_float
#include "fortran_kind.inc"
end module

#define SCALAR complex(wp)
#define DEVICE_MATRIX tandem_zmatrix_gpu
module z_tests
    use, intrinsic :: iso_c_binding, only: wp => c_double
#include "fortran_kind.inc"
end module

program fortran_tests
    use checks
    use s_tests, only: run_s => run
    use d_tests, only: run_d => run
    use c_tests, only: run_c => run
    use z_tests, only: run_z => run
    implicit none

    character(16) :: failure
    real :: zeros(2, 2) = 0, other_zeros(2, 2) = 0, b(2) = 1, tau(2) = 0
    integer :: ipiv(1), info

    call get_command_argument(1, failure)
    select case (failure)
    case ("short")
        call tandem_getrf(zeros, ipiv)
    case ("singular")
        call tandem_gesv(zeros, b)
    case ("rank")
        call tandem_geqrs(zeros, tau, b)
    case ("indefinite")
        call tandem_potrf(zeros)
    case ("pencil")
        call tandem_sygvd(zeros, other_zeros, b)
    case ("option")
        call tandem_syevd(zeros, b, jobz="Q")
    case default
        call run_s()
        call run_d()
        call run_c()
        call run_z()
        call tandem_set("TANDEM_BLOCK_SIZE", "5   ")
        call expect(tandem_query("TANDEM_BLOCK_SIZE") == "5", "set and query")
        call tandem_set_progress(note_progress)
        call tandem_geqrf(zeros, tau)
        call expect(reported_routine == "sgeqrf" .and. reported_fraction >= 1, "progress")
        call tandem_set_progress()
        reported_routine = ""
        call tandem_geqrf(zeros, tau)
        call expect(reported_routine == "", "the callback is removed")
        call tandem_set("TANDEM_BLOCK_SIZE")
        call expect(tandem_query("TANDEM_BLOCK_SIZE") /= "5", "a setting is removed")
        call tandem_set("NO_SUCH_SETTING", "1", info)
        call expect(info == -1 .and. tandem_query("no such key") == "", "unknown names")
        call tandem_release_memory()
        print '(a)', "passed"
    end select
end program
