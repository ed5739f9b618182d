    ! All eigenvalues of a packed matrix, from the macros that packed.inc sets.

    subroutine ON_HOST(ap, w, z, uplo, info)
        SCALAR, intent(inout), target, contiguous :: ap(:)
        real(REAL_KIND), intent(inout) :: w(:)
        SCALAR, intent(inout), target, optional :: z(:, :)
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        character(*), parameter :: routine = PACKED_SELF_ADJOINT // STEM
        type(host_matrix), target :: hz
        character(kind=c_char) :: job, half
        integer(long) :: n
        job = merge("V", "N", present(z))
        half = letter(uplo, "U")
        n = packed_order(size(ap, kind=long), 1_long)
        if (present(z)) call describe(z, hz)
        if (refused_packed(routine, [2, 3], [n], w, job, [hz%rows, hz%cols], info=info)) return
        call finish(routine, C_ON_HOST(col_major, job, half, n, packed_address(ap), w, hz%address, hz%ld), &
            [1, 3, 4, 1, 1, 2, 3, 3], info, no_convergence)
        if (present(z)) call write_back(hz, z)
    end subroutine

    subroutine ON_GPU(ap, w, z, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: ap
        real(REAL_KIND), intent(inout) :: w(:)
        type(DEVICE_MATRIX), intent(in), optional :: z
        character(*), intent(in), optional :: uplo
        integer, intent(out), optional :: info
        type(c_ptr), intent(in), optional :: stream
        character(*), parameter :: routine = PACKED_SELF_ADJOINT // STEM // "_gpu"
        type(DEVICE_MATRIX) :: vectors
        character(kind=c_char) :: job, half
        integer(long) :: n
        job = merge("V", "N", present(z))
        half = letter(uplo, "U")
        n = packed_order(ap%rows, ap%cols)
        if (present(z)) vectors = z
        if (refused_packed(routine, [2, 3], [n], w, job, [vectors%rows, vectors%cols], info=info)) return
        call finish(routine, C_ON_GPU(job, half, n, ap%address, w, vectors%address, vectors%ld, &
            stream_or_default(stream)), [3, 4, 1, 1, 2, 3, 3, 6], info, no_convergence)
    end subroutine

#undef STEM
#undef ON_HOST
#undef ON_GPU
#undef C_ON_HOST
#undef C_ON_GPU
