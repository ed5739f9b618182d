    ! All eigenvalues of a packed generalized problem, from the macros that packed.inc sets.

    subroutine ON_HOST(ap, bp, w, z, itype, uplo, info)
        SCALAR, intent(inout), target, contiguous :: ap(:), bp(:)
        real(REAL_KIND), intent(inout) :: w(:)
        SCALAR, intent(inout), target, optional :: z(:, :)
        integer, intent(in), optional :: itype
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
        if (refused_packed(routine, [3, 4], [n, packed_order(size(bp, kind=long), 1_long)], w, job, [hz%rows, &
            hz%cols], info=info)) return
        call finish_pencil(routine, C_ON_HOST(col_major, pencil(itype), job, half, n, packed_address(ap), &
            packed_address(bp), w, hz%address, hz%ld), [1, 5, 4, 6, 1, 1, 2, 3, 4, 4], info, n)
        if (present(z)) call write_back(hz, z)
    end subroutine

    subroutine ON_GPU(ap, bp, w, z, itype, uplo, info, stream)
        type(DEVICE_MATRIX), intent(in) :: ap, bp
        real(REAL_KIND), intent(inout) :: w(:)
        type(DEVICE_MATRIX), intent(in), optional :: z
        integer, intent(in), optional :: itype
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
        if (refused_packed(routine, [3, 4], [n, packed_order(bp%rows, bp%cols)], w, job, [vectors%rows, &
            vectors%cols], info=info)) return
        call finish_pencil(routine, C_ON_GPU(pencil(itype), job, half, n, ap%address, bp%address, w, &
            vectors%address, vectors%ld, stream_or_default(stream)), [5, 4, 6, 1, 1, 2, 3, 4, 4, 8], info, n)
    end subroutine

#undef STEM
#undef ON_HOST
#undef ON_GPU
#undef C_ON_HOST
#undef C_ON_GPU
