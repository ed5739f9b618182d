    ! The symmetric indefinite routines or their Hermitian twins, from the macros that indefinite.inc sets.

    subroutine TRF(a, ipiv, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        integer(c_int32_t), intent(inout) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SYMMETRY // "trf"
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < ha%rows, "ipiv is shorter than n", info)) return
        call finish(routine, C_TRF(col_major, half, ha%rows, ha%address, ha%ld, ipiv), &
            [1, 3, 1, 1, 1, 2], info, zero_in_d)
        call write_back(ha, a)
    end subroutine

    subroutine TRF_GPU(a, ipiv, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(inout) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SYMMETRY // "trf_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        call finish(routine, C_TRF_GPU(half, a%rows, a%address, a%ld, ipiv, stream_or_default(stream)), &
            [3, 1, 1, 1, 2, 5], info, zero_in_d)
    end subroutine

    subroutine TRS(a, ipiv, b, uplo, info)
        SCALAR, intent(in), target :: a(:, :)
        SCALAR, intent(inout), target :: b(:, :)
        integer(c_int32_t), intent(in) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SYMMETRY // "trs"
        type(host_matrix), target :: ha, hb
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < ha%rows, "ipiv is shorter than n", info)) return
        if (refused(routine, 3, hb%rows /= ha%rows, "b and a differ in their number of rows", info)) return
        call finish(routine, C_TRS(col_major, half, ha%rows, hb%cols, ha%address, ha%ld, ipiv, hb%address, hb%ld), &
            [1, 4, 1, 3, 1, 1, 2, 3, 3], info)
        call write_back(hb, b)
    end subroutine

    subroutine TRS_GPU(a, ipiv, b, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer(c_int32_t), intent(in) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SYMMETRY // "trs_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        if (refused(routine, 3, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        call finish(routine, C_TRS_GPU(half, a%rows, b%cols, a%address, a%ld, ipiv, b%address, b%ld, &
            stream_or_default(stream)), [4, 1, 3, 1, 1, 2, 3, 3, 6], info)
    end subroutine

    subroutine TRS_VECTOR(a, ipiv, b, uplo, info)
        SCALAR, intent(in) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        integer(c_int32_t), intent(in) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call TRS(a, ipiv, column, uplo, info)
        b = column(:, 1)
    end subroutine

    subroutine SV(a, b, ipiv, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        SCALAR, intent(inout), target :: b(:, :)
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SYMMETRY // "sv"
        type(host_matrix), target :: ha, hb
        integer(c_int32_t), allocatable :: pivots(:)
        integer(c_int) :: code
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        call describe(b, hb)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, hb%rows /= ha%rows, "b and a differ in their number of rows", info)) return
        if (present(ipiv)) then
            if (refused(routine, 3, size(ipiv) < ha%rows, "ipiv is shorter than n", info)) return
        end if
        allocate (pivots(ha%rows))
        code = C_SV(col_major, half, ha%rows, hb%cols, ha%address, ha%ld, pivots, hb%address, hb%ld)
        call finish(routine, code, [1, 4, 1, 2, 1, 1, 3, 2, 2], info, zero_in_d)
        call write_back(ha, a)
        call write_back(hb, b)
        if (present(ipiv) .and. code >= 0) ipiv(:ha%rows) = pivots
    end subroutine

    subroutine SV_GPU(a, b, ipiv, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a, b
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SYMMETRY // "sv_gpu"
        integer(c_int32_t), allocatable :: pivots(:)
        integer(c_int) :: code
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, b%rows /= a%rows, "b and a differ in their number of rows", info)) return
        if (present(ipiv)) then
            if (refused(routine, 3, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        end if
        allocate (pivots(a%rows))
        code = C_SV_GPU(half, a%rows, b%cols, a%address, a%ld, pivots, b%address, b%ld, &
            stream_or_default(stream))
        call finish(routine, code, [4, 1, 2, 1, 1, 3, 2, 2, 6], info, zero_in_d)
        if (present(ipiv) .and. code >= 0) ipiv(:a%rows) = pivots
    end subroutine

    subroutine SV_VECTOR(a, b, ipiv, uplo, info)
        SCALAR, intent(inout) :: a(:, :)
        SCALAR, intent(inout) :: b(:)
        integer(c_int32_t), intent(inout), optional :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        SCALAR, allocatable :: column(:, :)
        column = reshape(b, [size(b), 1])
        call SV(a, column, ipiv, uplo, info)
        b = column(:, 1)
    end subroutine

    subroutine TRI(a, ipiv, uplo, info)
        SCALAR, intent(inout), target :: a(:, :)
        integer(c_int32_t), intent(in) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SYMMETRY // "tri"
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        call describe(a, ha)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < ha%rows, "ipiv is shorter than n", info)) return
        call finish(routine, C_TRI(col_major, half, ha%rows, ha%address, ha%ld, ipiv), &
            [1, 3, 1, 1, 1, 2], info, zero_in_factor)
        call write_back(ha, a)
    end subroutine

    subroutine TRI_GPU(a, ipiv, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(in) :: ipiv(:)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SYMMETRY // "tri_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        call finish(routine, C_TRI_GPU(half, a%rows, a%address, a%ld, ipiv, stream_or_default(stream)), &
            [3, 1, 1, 1, 2, 5], info, zero_in_factor)
    end subroutine

    subroutine CON(a, ipiv, anorm, rcond, uplo, info)
        SCALAR, intent(in), target :: a(:, :)
        integer(c_int32_t), intent(in) :: ipiv(:)
        real(REAL_KIND), intent(in) :: anorm
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = SYMMETRY // "con"
        type(host_matrix), target :: ha
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        rcond = 0
        call describe(a, ha)
        if (refused(routine, 1, ha%rows /= ha%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < ha%rows, "ipiv is shorter than n", info)) return
        call finish(routine, C_CON(col_major, half, ha%rows, ha%address, ha%ld, ipiv, anorm, rcond), &
            [1, 5, 1, 1, 1, 2, 3, 4], info)
    end subroutine

    subroutine CON_GPU(a, ipiv, anorm, rcond, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: a
        integer(c_int32_t), intent(in) :: ipiv(:)
        real(REAL_KIND), intent(in) :: anorm
        real(REAL_KIND), intent(out) :: rcond
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = SYMMETRY // "con_gpu"
        character(kind=c_char) :: half
        half = letter(uplo, "U")
        rcond = 0
        if (refused(routine, 1, a%rows /= a%cols, "a is not square", info)) return
        if (refused(routine, 2, size(ipiv) < a%rows, "ipiv is shorter than n", info)) return
        call finish(routine, C_CON_GPU(half, a%rows, a%address, a%ld, ipiv, anorm, rcond, &
            stream_or_default(stream)), [5, 1, 1, 1, 2, 3, 4, 7], info)
    end subroutine

#undef SYMMETRY
#undef TRF
#undef TRF_GPU
#undef TRS
#undef TRS_GPU
#undef SV
#undef SV_GPU
#undef TRI
#undef TRI_GPU
#undef CON
#undef CON_GPU
#undef TRS_VECTOR
#undef SV_VECTOR
#undef C_TRF
#undef C_TRF_GPU
#undef C_TRS
#undef C_TRS_GPU
#undef C_SV
#undef C_SV_GPU
#undef C_TRI
#undef C_TRI_GPU
#undef C_CON
#undef C_CON_GPU
