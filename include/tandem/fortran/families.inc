! Generated from src/routines/signatures.toml. Do not edit.
    public :: tandem_getrf
    interface tandem_getrf; procedure getrf; end interface
    public :: tandem_getrf_gpu
    interface tandem_getrf_gpu; procedure getrf_gpu; end interface
    public :: tandem_getrs
    interface tandem_getrs; procedure getrs, getrs_vector; end interface
    public :: tandem_getrs_gpu
    interface tandem_getrs_gpu; procedure getrs_gpu; end interface
    public :: tandem_gesv
    interface tandem_gesv; procedure gesv, gesv_vector; end interface
    public :: tandem_gesv_gpu
    interface tandem_gesv_gpu; procedure gesv_gpu; end interface
    public :: tandem_getri
    interface tandem_getri; procedure getri; end interface
    public :: tandem_getri_gpu
    interface tandem_getri_gpu; procedure getri_gpu; end interface
    public :: tandem_potrf
    interface tandem_potrf; procedure potrf; end interface
    public :: tandem_potrf_gpu
    interface tandem_potrf_gpu; procedure potrf_gpu; end interface
    public :: tandem_potrs
    interface tandem_potrs; procedure potrs, potrs_vector; end interface
    public :: tandem_potrs_gpu
    interface tandem_potrs_gpu; procedure potrs_gpu; end interface
    public :: tandem_posv
    interface tandem_posv; procedure posv, posv_vector; end interface
    public :: tandem_posv_gpu
    interface tandem_posv_gpu; procedure posv_gpu; end interface
    public :: tandem_potri
    interface tandem_potri; procedure potri; end interface
    public :: tandem_potri_gpu
    interface tandem_potri_gpu; procedure potri_gpu; end interface
    public :: tandem_sytrf
    interface tandem_sytrf; procedure sytrf; end interface
    public :: tandem_sytrf_gpu
    interface tandem_sytrf_gpu; procedure sytrf_gpu; end interface
    public :: tandem_hetrf
    interface tandem_hetrf; procedure hetrf; end interface
    public :: tandem_hetrf_gpu
    interface tandem_hetrf_gpu; procedure hetrf_gpu; end interface
    public :: tandem_sytrs
    interface tandem_sytrs; procedure sytrs, sytrs_vector; end interface
    public :: tandem_sytrs_gpu
    interface tandem_sytrs_gpu; procedure sytrs_gpu; end interface
    public :: tandem_hetrs
    interface tandem_hetrs; procedure hetrs, hetrs_vector; end interface
    public :: tandem_hetrs_gpu
    interface tandem_hetrs_gpu; procedure hetrs_gpu; end interface
    public :: tandem_sysv
    interface tandem_sysv; procedure sysv, sysv_vector; end interface
    public :: tandem_sysv_gpu
    interface tandem_sysv_gpu; procedure sysv_gpu; end interface
    public :: tandem_hesv
    interface tandem_hesv; procedure hesv, hesv_vector; end interface
    public :: tandem_hesv_gpu
    interface tandem_hesv_gpu; procedure hesv_gpu; end interface
    public :: tandem_sytri
    interface tandem_sytri; procedure sytri; end interface
    public :: tandem_sytri_gpu
    interface tandem_sytri_gpu; procedure sytri_gpu; end interface
    public :: tandem_hetri
    interface tandem_hetri; procedure hetri; end interface
    public :: tandem_hetri_gpu
    interface tandem_hetri_gpu; procedure hetri_gpu; end interface
    public :: tandem_sycon
    interface tandem_sycon; procedure sycon; end interface
    public :: tandem_sycon_gpu
    interface tandem_sycon_gpu; procedure sycon_gpu; end interface
    public :: tandem_hecon
    interface tandem_hecon; procedure hecon; end interface
    public :: tandem_hecon_gpu
    interface tandem_hecon_gpu; procedure hecon_gpu; end interface
    public :: tandem_trtri
    interface tandem_trtri; procedure trtri; end interface
    public :: tandem_trtri_gpu
    interface tandem_trtri_gpu; procedure trtri_gpu; end interface
    public :: tandem_trtrs
    interface tandem_trtrs; procedure trtrs, trtrs_vector; end interface
    public :: tandem_trtrs_gpu
    interface tandem_trtrs_gpu; procedure trtrs_gpu; end interface
    public :: tandem_gecon
    interface tandem_gecon; procedure gecon; end interface
    public :: tandem_gecon_gpu
    interface tandem_gecon_gpu; procedure gecon_gpu; end interface
    public :: tandem_pocon
    interface tandem_pocon; procedure pocon; end interface
    public :: tandem_pocon_gpu
    interface tandem_pocon_gpu; procedure pocon_gpu; end interface
    public :: tandem_trcon
    interface tandem_trcon; procedure trcon; end interface
    public :: tandem_trcon_gpu
    interface tandem_trcon_gpu; procedure trcon_gpu; end interface
    public :: tandem_geqrf
    interface tandem_geqrf; procedure geqrf; end interface
    public :: tandem_geqrf_gpu
    interface tandem_geqrf_gpu; procedure geqrf_gpu; end interface
    public :: tandem_geqrs
    interface tandem_geqrs; procedure geqrs, geqrs_vector; end interface
    public :: tandem_geqrs_gpu
    interface tandem_geqrs_gpu; procedure geqrs_gpu; end interface
    public :: tandem_orgqr
    interface tandem_orgqr; procedure orgqr; end interface
    public :: tandem_ungqr
    interface tandem_ungqr; procedure orgqr; end interface
    public :: tandem_orgqr_gpu
    interface tandem_orgqr_gpu; procedure orgqr_gpu; end interface
    public :: tandem_ungqr_gpu
    interface tandem_ungqr_gpu; procedure orgqr_gpu; end interface
    public :: tandem_ormqr
    interface tandem_ormqr; procedure ormqr; end interface
    public :: tandem_unmqr
    interface tandem_unmqr; procedure ormqr; end interface
    public :: tandem_ormqr_gpu
    interface tandem_ormqr_gpu; procedure ormqr_gpu; end interface
    public :: tandem_unmqr_gpu
    interface tandem_unmqr_gpu; procedure ormqr_gpu; end interface
    public :: tandem_gels
    interface tandem_gels; procedure gels, gels_vector; end interface
    public :: tandem_gels_gpu
    interface tandem_gels_gpu; procedure gels_gpu; end interface
    public :: tandem_geqp3
    interface tandem_geqp3; procedure geqp3; end interface
    public :: tandem_geqp3_gpu
    interface tandem_geqp3_gpu; procedure geqp3_gpu; end interface
    public :: tandem_gelsy
    interface tandem_gelsy; procedure gelsy, gelsy_vector; end interface
    public :: tandem_gelsy_gpu
    interface tandem_gelsy_gpu; procedure gelsy_gpu; end interface
    public :: tandem_gelqf
    interface tandem_gelqf; procedure gelqf; end interface
    public :: tandem_gelqf_gpu
    interface tandem_gelqf_gpu; procedure gelqf_gpu; end interface
    public :: tandem_orglq
    interface tandem_orglq; procedure orglq; end interface
    public :: tandem_unglq
    interface tandem_unglq; procedure orglq; end interface
    public :: tandem_orglq_gpu
    interface tandem_orglq_gpu; procedure orglq_gpu; end interface
    public :: tandem_unglq_gpu
    interface tandem_unglq_gpu; procedure orglq_gpu; end interface
    public :: tandem_ormlq
    interface tandem_ormlq; procedure ormlq; end interface
    public :: tandem_unmlq
    interface tandem_unmlq; procedure ormlq; end interface
    public :: tandem_ormlq_gpu
    interface tandem_ormlq_gpu; procedure ormlq_gpu; end interface
    public :: tandem_unmlq_gpu
    interface tandem_unmlq_gpu; procedure ormlq_gpu; end interface
    public :: tandem_syevd
    interface tandem_syevd; procedure heevd; end interface
    public :: tandem_heevd
    interface tandem_heevd; procedure heevd; end interface
    public :: tandem_syevd_gpu
    interface tandem_syevd_gpu; procedure heevd_gpu; end interface
    public :: tandem_heevd_gpu
    interface tandem_heevd_gpu; procedure heevd_gpu; end interface
    public :: tandem_syev
    interface tandem_syev; procedure heev; end interface
    public :: tandem_heev
    interface tandem_heev; procedure heev; end interface
    public :: tandem_syev_gpu
    interface tandem_syev_gpu; procedure heev_gpu; end interface
    public :: tandem_heev_gpu
    interface tandem_heev_gpu; procedure heev_gpu; end interface
    public :: tandem_syevr
    interface tandem_syevr; procedure heevr; end interface
    public :: tandem_heevr
    interface tandem_heevr; procedure heevr; end interface
    public :: tandem_syevr_gpu
    interface tandem_syevr_gpu; procedure heevr_gpu; end interface
    public :: tandem_heevr_gpu
    interface tandem_heevr_gpu; procedure heevr_gpu; end interface
    public :: tandem_syevx
    interface tandem_syevx; procedure heevx; end interface
    public :: tandem_heevx
    interface tandem_heevx; procedure heevx; end interface
    public :: tandem_syevx_gpu
    interface tandem_syevx_gpu; procedure heevx_gpu; end interface
    public :: tandem_heevx_gpu
    interface tandem_heevx_gpu; procedure heevx_gpu; end interface
    public :: tandem_sygvd
    interface tandem_sygvd; procedure hegvd; end interface
    public :: tandem_hegvd
    interface tandem_hegvd; procedure hegvd; end interface
    public :: tandem_sygvd_gpu
    interface tandem_sygvd_gpu; procedure hegvd_gpu; end interface
    public :: tandem_hegvd_gpu
    interface tandem_hegvd_gpu; procedure hegvd_gpu; end interface
    public :: tandem_sygv
    interface tandem_sygv; procedure hegv; end interface
    public :: tandem_hegv
    interface tandem_hegv; procedure hegv; end interface
    public :: tandem_sygv_gpu
    interface tandem_sygv_gpu; procedure hegv_gpu; end interface
    public :: tandem_hegv_gpu
    interface tandem_hegv_gpu; procedure hegv_gpu; end interface
    public :: tandem_sygvx
    interface tandem_sygvx; procedure hegvx; end interface
    public :: tandem_hegvx
    interface tandem_hegvx; procedure hegvx; end interface
    public :: tandem_sygvx_gpu
    interface tandem_sygvx_gpu; procedure hegvx_gpu; end interface
    public :: tandem_hegvx_gpu
    interface tandem_hegvx_gpu; procedure hegvx_gpu; end interface
    public :: tandem_sygst
    interface tandem_sygst; procedure hegst; end interface
    public :: tandem_hegst
    interface tandem_hegst; procedure hegst; end interface
    public :: tandem_sygst_gpu
    interface tandem_sygst_gpu; procedure hegst_gpu; end interface
    public :: tandem_hegst_gpu
    interface tandem_hegst_gpu; procedure hegst_gpu; end interface
    public :: tandem_sytrd
    interface tandem_sytrd; procedure hetrd; end interface
    public :: tandem_hetrd
    interface tandem_hetrd; procedure hetrd; end interface
    public :: tandem_sytrd_gpu
    interface tandem_sytrd_gpu; procedure hetrd_gpu; end interface
    public :: tandem_hetrd_gpu
    interface tandem_hetrd_gpu; procedure hetrd_gpu; end interface
    public :: tandem_stedc
    interface tandem_stedc; procedure stedc; end interface
    public :: tandem_stedc_gpu
    interface tandem_stedc_gpu; procedure stedc_gpu; end interface
    public :: tandem_orgtr
    interface tandem_orgtr; procedure orgtr; end interface
    public :: tandem_ungtr
    interface tandem_ungtr; procedure orgtr; end interface
    public :: tandem_orgtr_gpu
    interface tandem_orgtr_gpu; procedure orgtr_gpu; end interface
    public :: tandem_ungtr_gpu
    interface tandem_ungtr_gpu; procedure orgtr_gpu; end interface
    public :: tandem_ormtr
    interface tandem_ormtr; procedure ormtr; end interface
    public :: tandem_unmtr
    interface tandem_unmtr; procedure ormtr; end interface
    public :: tandem_ormtr_gpu
    interface tandem_ormtr_gpu; procedure ormtr_gpu; end interface
    public :: tandem_unmtr_gpu
    interface tandem_unmtr_gpu; procedure ormtr_gpu; end interface
    public :: tandem_spevd
    interface tandem_spevd; procedure hpevd; end interface
    public :: tandem_hpevd
    interface tandem_hpevd; procedure hpevd; end interface
    public :: tandem_spevd_gpu
    interface tandem_spevd_gpu; procedure hpevd_gpu; end interface
    public :: tandem_hpevd_gpu
    interface tandem_hpevd_gpu; procedure hpevd_gpu; end interface
    public :: tandem_spev
    interface tandem_spev; procedure hpev; end interface
    public :: tandem_hpev
    interface tandem_hpev; procedure hpev; end interface
    public :: tandem_spev_gpu
    interface tandem_spev_gpu; procedure hpev_gpu; end interface
    public :: tandem_hpev_gpu
    interface tandem_hpev_gpu; procedure hpev_gpu; end interface
    public :: tandem_spevx
    interface tandem_spevx; procedure hpevx; end interface
    public :: tandem_hpevx
    interface tandem_hpevx; procedure hpevx; end interface
    public :: tandem_spevx_gpu
    interface tandem_spevx_gpu; procedure hpevx_gpu; end interface
    public :: tandem_hpevx_gpu
    interface tandem_hpevx_gpu; procedure hpevx_gpu; end interface
    public :: tandem_spgvd
    interface tandem_spgvd; procedure hpgvd; end interface
    public :: tandem_hpgvd
    interface tandem_hpgvd; procedure hpgvd; end interface
    public :: tandem_spgvd_gpu
    interface tandem_spgvd_gpu; procedure hpgvd_gpu; end interface
    public :: tandem_hpgvd_gpu
    interface tandem_hpgvd_gpu; procedure hpgvd_gpu; end interface
    public :: tandem_spgv
    interface tandem_spgv; procedure hpgv; end interface
    public :: tandem_hpgv
    interface tandem_hpgv; procedure hpgv; end interface
    public :: tandem_spgv_gpu
    interface tandem_spgv_gpu; procedure hpgv_gpu; end interface
    public :: tandem_hpgv_gpu
    interface tandem_hpgv_gpu; procedure hpgv_gpu; end interface
    public :: tandem_spgvx
    interface tandem_spgvx; procedure hpgvx; end interface
    public :: tandem_hpgvx
    interface tandem_hpgvx; procedure hpgvx; end interface
    public :: tandem_spgvx_gpu
    interface tandem_spgvx_gpu; procedure hpgvx_gpu; end interface
    public :: tandem_hpgvx_gpu
    interface tandem_hpgvx_gpu; procedure hpgvx_gpu; end interface
    public :: tandem_geev
    interface tandem_geev; procedure geev; end interface
    public :: tandem_geev_gpu
    interface tandem_geev_gpu; procedure geev_gpu; end interface
    public :: tandem_geevx
    interface tandem_geevx; procedure geevx; end interface
    public :: tandem_geevx_gpu
    interface tandem_geevx_gpu; procedure geevx_gpu; end interface
    public :: tandem_gees
    interface tandem_gees; procedure gees; end interface
    public :: tandem_gees_gpu
    interface tandem_gees_gpu; procedure gees_gpu; end interface
    public :: tandem_geesx
    interface tandem_geesx; procedure geesx; end interface
    public :: tandem_geesx_gpu
    interface tandem_geesx_gpu; procedure geesx_gpu; end interface
    public :: tandem_gebal
    interface tandem_gebal; procedure gebal; end interface
    public :: tandem_gebal_gpu
    interface tandem_gebal_gpu; procedure gebal_gpu; end interface
    public :: tandem_gehrd
    interface tandem_gehrd; procedure gehrd; end interface
    public :: tandem_gehrd_gpu
    interface tandem_gehrd_gpu; procedure gehrd_gpu; end interface
    public :: tandem_orghr
    interface tandem_orghr; procedure orghr; end interface
    public :: tandem_unghr
    interface tandem_unghr; procedure orghr; end interface
    public :: tandem_orghr_gpu
    interface tandem_orghr_gpu; procedure orghr_gpu; end interface
    public :: tandem_unghr_gpu
    interface tandem_unghr_gpu; procedure orghr_gpu; end interface
    public :: tandem_hseqr
    interface tandem_hseqr; procedure hseqr; end interface
    public :: tandem_hseqr_gpu
    interface tandem_hseqr_gpu; procedure hseqr_gpu; end interface
    public :: tandem_trevc
    interface tandem_trevc; procedure trevc; end interface
    public :: tandem_trevc_gpu
    interface tandem_trevc_gpu; procedure trevc_gpu; end interface
    public :: tandem_gesdd
    interface tandem_gesdd; procedure gesdd; end interface
    public :: tandem_gesdd_gpu
    interface tandem_gesdd_gpu; procedure gesdd_gpu; end interface
    public :: tandem_gesvd
    interface tandem_gesvd; procedure gesvd; end interface
    public :: tandem_gesvd_gpu
    interface tandem_gesvd_gpu; procedure gesvd_gpu; end interface
    public :: tandem_gelsd
    interface tandem_gelsd; procedure gelsd, gelsd_vector; end interface
    public :: tandem_gelsd_gpu
    interface tandem_gelsd_gpu; procedure gelsd_gpu; end interface
    public :: tandem_gelss
    interface tandem_gelss; procedure gelss, gelss_vector; end interface
    public :: tandem_gelss_gpu
    interface tandem_gelss_gpu; procedure gelss_gpu; end interface
    public :: tandem_gemv_gpu
    interface tandem_gemv_gpu; procedure gemv_gpu; end interface
    public :: tandem_gemvt_gpu
    interface tandem_gemvt_gpu; procedure gemvt_gpu; end interface
#ifndef IS_COMPLEX
    public :: tandem_symv_gpu
    interface tandem_symv_gpu; procedure hemv_gpu; end interface
#endif
    public :: tandem_hemv_gpu
    interface tandem_hemv_gpu; procedure hemv_gpu; end interface
    public :: tandem_laswp_gpu
    interface tandem_laswp_gpu; procedure laswp_gpu; end interface
    public :: tandem_transpose_gpu
    interface tandem_transpose_gpu; procedure transpose_gpu; end interface

    interface
        integer(c_int) function c_getrf(layout, m, n, a, lda, ipiv) &
            C_NAME("getrf", "getrf")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_getrf_gpu(m, n, a, lda, ipiv, stream) &
            C_NAME("getrf_gpu", "getrf_gpu")
            import
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_getrs(layout, trans, n, nrhs, a, lda, ipiv, b, ldb) &
            C_NAME("getrs", "getrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: trans
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_getrs_gpu(trans, n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("getrs_gpu", "getrs_gpu")
            import
            character(kind=c_char), value :: trans
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_gesv(layout, n, nrhs, a, lda, ipiv, b, ldb) &
            C_NAME("gesv", "gesv")
            import
            integer(c_int), value :: layout
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_gesv_gpu(n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("gesv_gpu", "gesv_gpu")
            import
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_getri(layout, n, a, lda, ipiv) &
            C_NAME("getri", "getri")
            import
            integer(c_int), value :: layout
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_getri_gpu(n, a, lda, ipiv, stream) &
            C_NAME("getri_gpu", "getri_gpu")
            import
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_potrf(layout, uplo, n, a, lda) &
            C_NAME("potrf", "potrf")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
        end function
        integer(c_int) function c_potrf_gpu(uplo, n, a, lda, stream) &
            C_NAME("potrf_gpu", "potrf_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
        end function
        integer(c_int) function c_potrs(layout, uplo, n, nrhs, a, lda, b, ldb) &
            C_NAME("potrs", "potrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_potrs_gpu(uplo, n, nrhs, a, lda, b, ldb, stream) &
            C_NAME("potrs_gpu", "potrs_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_posv(layout, uplo, n, nrhs, a, lda, b, ldb) &
            C_NAME("posv", "posv")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_posv_gpu(uplo, n, nrhs, a, lda, b, ldb, stream) &
            C_NAME("posv_gpu", "posv_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_potri(layout, uplo, n, a, lda) &
            C_NAME("potri", "potri")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
        end function
        integer(c_int) function c_potri_gpu(uplo, n, a, lda, stream) &
            C_NAME("potri_gpu", "potri_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
        end function
        integer(c_int) function c_sytrf(layout, uplo, n, a, lda, ipiv) &
            C_NAME("sytrf", "sytrf")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_sytrf_gpu(uplo, n, a, lda, ipiv, stream) &
            C_NAME("sytrf_gpu", "sytrf_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_hetrf(layout, uplo, n, a, lda, ipiv) &
            C_NAME("sytrf", "hetrf")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_hetrf_gpu(uplo, n, a, lda, ipiv, stream) &
            C_NAME("sytrf_gpu", "hetrf_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_sytrs(layout, uplo, n, nrhs, a, lda, ipiv, b, ldb) &
            C_NAME("sytrs", "sytrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_sytrs_gpu(uplo, n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("sytrs_gpu", "sytrs_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_hetrs(layout, uplo, n, nrhs, a, lda, ipiv, b, ldb) &
            C_NAME("sytrs", "hetrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_hetrs_gpu(uplo, n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("sytrs_gpu", "hetrs_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_sysv(layout, uplo, n, nrhs, a, lda, ipiv, b, ldb) &
            C_NAME("sysv", "sysv")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_sysv_gpu(uplo, n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("sysv_gpu", "sysv_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_hesv(layout, uplo, n, nrhs, a, lda, ipiv, b, ldb) &
            C_NAME("sysv", "hesv")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_hesv_gpu(uplo, n, nrhs, a, lda, ipiv, b, ldb, stream) &
            C_NAME("sysv_gpu", "hesv_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(inout) :: ipiv(*)
        end function
        integer(c_int) function c_sytri(layout, uplo, n, a, lda, ipiv) &
            C_NAME("sytri", "sytri")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_sytri_gpu(uplo, n, a, lda, ipiv, stream) &
            C_NAME("sytri_gpu", "sytri_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_hetri(layout, uplo, n, a, lda, ipiv) &
            C_NAME("sytri", "hetri")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_hetri_gpu(uplo, n, a, lda, ipiv, stream) &
            C_NAME("sytri_gpu", "hetri_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
        end function
        integer(c_int) function c_sycon(layout, uplo, n, a, lda, ipiv, anorm, rcond) &
            C_NAME("sycon", "sycon")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(in) :: ipiv(*)
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_sycon_gpu(uplo, n, a, lda, ipiv, anorm, rcond, stream) &
            C_NAME("sycon_gpu", "sycon_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_hecon(layout, uplo, n, a, lda, ipiv, anorm, rcond) &
            C_NAME("sycon", "hecon")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(in) :: ipiv(*)
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_hecon_gpu(uplo, n, a, lda, ipiv, anorm, rcond, stream) &
            C_NAME("sycon_gpu", "hecon_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(in) :: ipiv(*)
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_trtri(layout, uplo, diag, n, a, lda) &
            C_NAME("trtri", "trtri")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo, diag
            integer(long), value :: n, lda
            type(c_ptr), value :: a
        end function
        integer(c_int) function c_trtri_gpu(uplo, diag, n, a, lda, stream) &
            C_NAME("trtri_gpu", "trtri_gpu")
            import
            character(kind=c_char), value :: uplo, diag
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
        end function
        integer(c_int) function c_trtrs(layout, uplo, trans, diag, n, nrhs, a, lda, b, ldb) &
            C_NAME("trtrs", "trtrs")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo, trans, diag
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_trtrs_gpu(uplo, trans, diag, n, nrhs, a, lda, b, ldb, stream) &
            C_NAME("trtrs_gpu", "trtrs_gpu")
            import
            character(kind=c_char), value :: uplo, trans, diag
            integer(long), value :: n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_gecon(layout, norm, n, a, lda, anorm, rcond) &
            C_NAME("gecon", "gecon")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: norm
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_gecon_gpu(norm, n, a, lda, anorm, rcond, stream) &
            C_NAME("gecon_gpu", "gecon_gpu")
            import
            character(kind=c_char), value :: norm
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_pocon(layout, uplo, n, a, lda, anorm, rcond) &
            C_NAME("pocon", "pocon")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_pocon_gpu(uplo, n, a, lda, anorm, rcond, stream) &
            C_NAME("pocon_gpu", "pocon_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), value :: anorm
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_trcon(layout, norm, uplo, diag, n, a, lda, rcond) &
            C_NAME("trcon", "trcon")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: norm, uplo, diag
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_trcon_gpu(norm, uplo, diag, n, a, lda, rcond, stream) &
            C_NAME("trcon_gpu", "trcon_gpu")
            import
            character(kind=c_char), value :: norm, uplo, diag
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), intent(inout) :: rcond
        end function
        integer(c_int) function c_geqrf(layout, m, n, a, lda, tau) &
            C_NAME("geqrf", "geqrf")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_geqrf_gpu(m, n, a, lda, tau, stream) &
            C_NAME("geqrf_gpu", "geqrf_gpu")
            import
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_geqrs(layout, m, n, nrhs, a, lda, tau, b, ldb) &
            C_NAME("geqrs", "geqrs")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_geqrs_gpu(m, n, nrhs, a, lda, tau, b, ldb, stream) &
            C_NAME("geqrs_gpu", "geqrs_gpu")
            import
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_orgqr(layout, m, n, k, a, lda, tau) &
            C_NAME("orgqr", "ungqr")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, k, lda
            type(c_ptr), value :: a
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_orgqr_gpu(m, n, k, a, lda, tau, stream) &
            C_NAME("orgqr_gpu", "ungqr_gpu")
            import
            integer(long), value :: m, n, k, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormqr(layout, side, trans, m, n, k, a, lda, tau, c, ldc) &
            C_NAME("ormqr", "unmqr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: side, trans
            integer(long), value :: m, n, k, lda, ldc
            type(c_ptr), value :: a, c
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormqr_gpu(side, trans, m, n, k, a, lda, tau, c, ldc, stream) &
            C_NAME("ormqr_gpu", "unmqr_gpu")
            import
            character(kind=c_char), value :: side, trans
            integer(long), value :: m, n, k, lda, ldc
            type(c_ptr), value :: a, c, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_gels(layout, trans, m, n, nrhs, a, lda, b, ldb) &
            C_NAME("gels", "gels")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: trans
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_gels_gpu(trans, m, n, nrhs, a, lda, b, ldb, stream) &
            C_NAME("gels_gpu", "gels_gpu")
            import
            character(kind=c_char), value :: trans
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_geqp3(layout, m, n, a, lda, jpvt, tau) &
            C_NAME("geqp3", "geqp3")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(inout) :: jpvt(*)
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_geqp3_gpu(m, n, a, lda, jpvt, tau, stream) &
            C_NAME("geqp3_gpu", "geqp3_gpu")
            import
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(inout) :: jpvt(*)
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_gelsy(layout, m, n, nrhs, a, lda, b, ldb, jpvt, rcond, rank) &
            C_NAME("gelsy", "gelsy")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            integer(c_int32_t), intent(inout) :: jpvt(*), rank
            real(REAL_KIND), value :: rcond
        end function
        integer(c_int) function c_gelsy_gpu(m, n, nrhs, a, lda, b, ldb, jpvt, rcond, rank, stream) &
            C_NAME("gelsy_gpu", "gelsy_gpu")
            import
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            integer(c_int32_t), intent(inout) :: jpvt(*), rank
            real(REAL_KIND), value :: rcond
        end function
        integer(c_int) function c_gelqf(layout, m, n, a, lda, tau) &
            C_NAME("gelqf", "gelqf")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_gelqf_gpu(m, n, a, lda, tau, stream) &
            C_NAME("gelqf_gpu", "gelqf_gpu")
            import
            integer(long), value :: m, n, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_orglq(layout, m, n, k, a, lda, tau) &
            C_NAME("orglq", "unglq")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, k, lda
            type(c_ptr), value :: a
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_orglq_gpu(m, n, k, a, lda, tau, stream) &
            C_NAME("orglq_gpu", "unglq_gpu")
            import
            integer(long), value :: m, n, k, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormlq(layout, side, trans, m, n, k, a, lda, tau, c, ldc) &
            C_NAME("ormlq", "unmlq")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: side, trans
            integer(long), value :: m, n, k, lda, ldc
            type(c_ptr), value :: a, c
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormlq_gpu(side, trans, m, n, k, a, lda, tau, c, ldc, stream) &
            C_NAME("ormlq_gpu", "unmlq_gpu")
            import
            character(kind=c_char), value :: side, trans
            integer(long), value :: m, n, k, lda, ldc
            type(c_ptr), value :: a, c, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_heevd(layout, jobz, uplo, n, a, lda, w) &
            C_NAME("syevd", "heevd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heevd_gpu(jobz, uplo, n, a, lda, w, stream) &
            C_NAME("syevd_gpu", "heevd_gpu")
            import
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heev(layout, jobz, uplo, n, a, lda, w) &
            C_NAME("syev", "heev")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heev_gpu(jobz, uplo, n, a, lda, w, stream) &
            C_NAME("syev_gpu", "heev_gpu")
            import
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heevr(layout, jobz, range, uplo, n, a, lda, vl, vu, il, iu, &
            abstol, m, w, z, ldz, isuppz) &
            C_NAME("syevr", "heevr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, range, uplo
            integer(long), value :: n, lda, il, iu, ldz
            type(c_ptr), value :: a, z
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, isuppz(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heevr_gpu(jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, &
            w, z, ldz, isuppz, stream) &
            C_NAME("syevr_gpu", "heevr_gpu")
            import
            character(kind=c_char), value :: jobz, range, uplo
            integer(long), value :: n, lda, il, iu, ldz
            type(c_ptr), value :: a, z, stream
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, isuppz(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heevx(layout, jobz, range, uplo, n, a, lda, vl, vu, il, iu, &
            abstol, m, w, z, ldz, ifail) &
            C_NAME("syevx", "heevx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, range, uplo
            integer(long), value :: n, lda, il, iu, ldz
            type(c_ptr), value :: a, z
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_heevx_gpu(jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, &
            w, z, ldz, ifail, stream) &
            C_NAME("syevx_gpu", "heevx_gpu")
            import
            character(kind=c_char), value :: jobz, range, uplo
            integer(long), value :: n, lda, il, iu, ldz
            type(c_ptr), value :: a, z, stream
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegvd(layout, itype, jobz, uplo, n, a, lda, b, ldb, w) &
            C_NAME("sygvd", "hegvd")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, lda, ldb
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: a, b
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegvd_gpu(itype, jobz, uplo, n, a, lda, b, ldb, w, stream) &
            C_NAME("sygvd_gpu", "hegvd_gpu")
            import
            integer(long), value :: itype, n, lda, ldb
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: a, b, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegv(layout, itype, jobz, uplo, n, a, lda, b, ldb, w) &
            C_NAME("sygv", "hegv")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, lda, ldb
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: a, b
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegv_gpu(itype, jobz, uplo, n, a, lda, b, ldb, w, stream) &
            C_NAME("sygv_gpu", "hegv_gpu")
            import
            integer(long), value :: itype, n, lda, ldb
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: a, b, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegvx(layout, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, &
            il, iu, abstol, m, w, z, ldz, ifail) &
            C_NAME("sygvx", "hegvx")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, lda, ldb, il, iu, ldz
            character(kind=c_char), value :: jobz, range, uplo
            type(c_ptr), value :: a, b, z
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegvx_gpu(itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, &
            iu, abstol, m, w, z, ldz, ifail, stream) &
            C_NAME("sygvx_gpu", "hegvx_gpu")
            import
            integer(long), value :: itype, n, lda, ldb, il, iu, ldz
            character(kind=c_char), value :: jobz, range, uplo
            type(c_ptr), value :: a, b, z, stream
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hegst(layout, itype, uplo, n, a, lda, b, ldb) &
            C_NAME("sygst", "hegst")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, lda, ldb
            character(kind=c_char), value :: uplo
            type(c_ptr), value :: a, b
        end function
        integer(c_int) function c_hegst_gpu(itype, uplo, n, a, lda, b, ldb, stream) &
            C_NAME("sygst_gpu", "hegst_gpu")
            import
            integer(long), value :: itype, n, lda, ldb
            character(kind=c_char), value :: uplo
            type(c_ptr), value :: a, b, stream
        end function
        integer(c_int) function c_hetrd(layout, uplo, n, a, lda, d, e, tau) &
            C_NAME("sytrd", "hetrd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            real(REAL_KIND), intent(inout) :: d(*), e(*)
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_hetrd_gpu(uplo, n, a, lda, d, e, tau, stream) &
            C_NAME("sytrd_gpu", "hetrd_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            real(REAL_KIND), intent(inout) :: d(*), e(*)
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_stedc(layout, compz, n, d, e, z, ldz) &
            C_NAME("stedc", "stedc")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: compz
            integer(long), value :: n, ldz
            real(REAL_KIND), intent(inout) :: d(*), e(*)
            type(c_ptr), value :: z
        end function
        integer(c_int) function c_stedc_gpu(compz, n, d, e, z, ldz, stream) &
            C_NAME("stedc_gpu", "stedc_gpu")
            import
            character(kind=c_char), value :: compz
            integer(long), value :: n, ldz
            real(REAL_KIND), intent(inout) :: d(*), e(*)
            type(c_ptr), value :: z, stream
        end function
        integer(c_int) function c_orgtr(layout, uplo, n, a, lda, tau) &
            C_NAME("orgtr", "ungtr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_orgtr_gpu(uplo, n, a, lda, tau, stream) &
            C_NAME("orgtr_gpu", "ungtr_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormtr(layout, side, uplo, trans, m, n, a, lda, tau, c, ldc) &
            C_NAME("ormtr", "unmtr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: side, uplo, trans
            integer(long), value :: m, n, lda, ldc
            type(c_ptr), value :: a, c
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_ormtr_gpu(side, uplo, trans, m, n, a, lda, tau, c, ldc, stream) &
            C_NAME("ormtr_gpu", "unmtr_gpu")
            import
            character(kind=c_char), value :: side, uplo, trans
            integer(long), value :: m, n, lda, ldc
            type(c_ptr), value :: a, c, stream
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_hpevd(layout, jobz, uplo, n, ap, w, z, ldz) &
            C_NAME("spevd", "hpevd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, ldz
            type(c_ptr), value :: ap, z
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpevd_gpu(jobz, uplo, n, ap, w, z, ldz, stream) &
            C_NAME("spevd_gpu", "hpevd_gpu")
            import
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, ldz
            type(c_ptr), value :: ap, z, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpev(layout, jobz, uplo, n, ap, w, z, ldz) &
            C_NAME("spev", "hpev")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, ldz
            type(c_ptr), value :: ap, z
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpev_gpu(jobz, uplo, n, ap, w, z, ldz, stream) &
            C_NAME("spev_gpu", "hpev_gpu")
            import
            character(kind=c_char), value :: jobz, uplo
            integer(long), value :: n, ldz
            type(c_ptr), value :: ap, z, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpevx(layout, jobz, range, uplo, n, ap, vl, vu, il, iu, abstol, m, &
            w, z, ldz, ifail) &
            C_NAME("spevx", "hpevx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz, range, uplo
            integer(long), value :: n, il, iu, ldz
            type(c_ptr), value :: ap, z
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpevx_gpu(jobz, range, uplo, n, ap, vl, vu, il, iu, abstol, m, w, &
            z, ldz, ifail, stream) &
            C_NAME("spevx_gpu", "hpevx_gpu")
            import
            character(kind=c_char), value :: jobz, range, uplo
            integer(long), value :: n, il, iu, ldz
            type(c_ptr), value :: ap, z, stream
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpgvd(layout, itype, jobz, uplo, n, ap, bp, w, z, ldz) &
            C_NAME("spgvd", "hpgvd")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, ldz
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: ap, bp, z
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpgvd_gpu(itype, jobz, uplo, n, ap, bp, w, z, ldz, stream) &
            C_NAME("spgvd_gpu", "hpgvd_gpu")
            import
            integer(long), value :: itype, n, ldz
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: ap, bp, z, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpgv(layout, itype, jobz, uplo, n, ap, bp, w, z, ldz) &
            C_NAME("spgv", "hpgv")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, ldz
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: ap, bp, z
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpgv_gpu(itype, jobz, uplo, n, ap, bp, w, z, ldz, stream) &
            C_NAME("spgv_gpu", "hpgv_gpu")
            import
            integer(long), value :: itype, n, ldz
            character(kind=c_char), value :: jobz, uplo
            type(c_ptr), value :: ap, bp, z, stream
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpgvx(layout, itype, jobz, range, uplo, n, ap, bp, vl, vu, il, iu, &
            abstol, m, w, z, ldz, ifail) &
            C_NAME("spgvx", "hpgvx")
            import
            integer(c_int), value :: layout
            integer(long), value :: itype, n, il, iu, ldz
            character(kind=c_char), value :: jobz, range, uplo
            type(c_ptr), value :: ap, bp, z
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
        integer(c_int) function c_hpgvx_gpu(itype, jobz, range, uplo, n, ap, bp, vl, vu, il, iu, &
            abstol, m, w, z, ldz, ifail, stream) &
            C_NAME("spgvx_gpu", "hpgvx_gpu")
            import
            integer(long), value :: itype, n, il, iu, ldz
            character(kind=c_char), value :: jobz, range, uplo
            type(c_ptr), value :: ap, bp, z, stream
            real(REAL_KIND), value :: vl, vu, abstol
            integer(c_int32_t), intent(inout) :: m, ifail(*)
            real(REAL_KIND), intent(inout) :: w(*)
        end function
#ifdef IS_COMPLEX
        integer(c_int) function c_geev(layout, jobvl, jobvr, n, a, lda, w, vl, ldvl, vr, ldvr) &
            C_NAME("geev", "geev")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobvl, jobvr
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr
            SCALAR, intent(inout) :: w(*)
        end function
#else
        integer(c_int) function c_geev(layout, jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr) &
            C_NAME("geev", "geev")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobvl, jobvr
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr
            SCALAR, intent(inout) :: wr(*), wi(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_geev_gpu(jobvl, jobvr, n, a, lda, w, vl, ldvl, vr, ldvr, stream) &
            C_NAME("geev_gpu", "geev_gpu")
            import
            character(kind=c_char), value :: jobvl, jobvr
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr, stream
            SCALAR, intent(inout) :: w(*)
        end function
#else
        integer(c_int) function c_geev_gpu(jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr, &
            stream) &
            C_NAME("geev_gpu", "geev_gpu")
            import
            character(kind=c_char), value :: jobvl, jobvr
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr, stream
            SCALAR, intent(inout) :: wr(*), wi(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_geevx(layout, balanc, jobvl, jobvr, sense, n, a, lda, w, vl, ldvl, &
            vr, ldvr, ilo, ihi, scale, abnrm, rconde, rcondv) &
            C_NAME("geevx", "geevx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: balanc, jobvl, jobvr, sense
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr
            SCALAR, intent(inout) :: w(*)
            integer(c_int32_t), intent(inout) :: ilo, ihi
            real(REAL_KIND), intent(inout) :: scale(*), abnrm, rconde(*), rcondv(*)
        end function
#else
        integer(c_int) function c_geevx(layout, balanc, jobvl, jobvr, sense, n, a, lda, wr, wi, vl, &
            ldvl, vr, ldvr, ilo, ihi, scale, abnrm, rconde, rcondv) &
            C_NAME("geevx", "geevx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: balanc, jobvl, jobvr, sense
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr
            SCALAR, intent(inout) :: wr(*), wi(*)
            integer(c_int32_t), intent(inout) :: ilo, ihi
            real(REAL_KIND), intent(inout) :: scale(*), abnrm, rconde(*), rcondv(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_geevx_gpu(balanc, jobvl, jobvr, sense, n, a, lda, w, vl, ldvl, vr, &
            ldvr, ilo, ihi, scale, abnrm, rconde, rcondv, stream) &
            C_NAME("geevx_gpu", "geevx_gpu")
            import
            character(kind=c_char), value :: balanc, jobvl, jobvr, sense
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr, stream
            SCALAR, intent(inout) :: w(*)
            integer(c_int32_t), intent(inout) :: ilo, ihi
            real(REAL_KIND), intent(inout) :: scale(*), abnrm, rconde(*), rcondv(*)
        end function
#else
        integer(c_int) function c_geevx_gpu(balanc, jobvl, jobvr, sense, n, a, lda, wr, wi, vl, &
            ldvl, vr, ldvr, ilo, ihi, scale, abnrm, rconde, rcondv, stream) &
            C_NAME("geevx_gpu", "geevx_gpu")
            import
            character(kind=c_char), value :: balanc, jobvl, jobvr, sense
            integer(long), value :: n, lda, ldvl, ldvr
            type(c_ptr), value :: a, vl, vr, stream
            SCALAR, intent(inout) :: wr(*), wi(*)
            integer(c_int32_t), intent(inout) :: ilo, ihi
            real(REAL_KIND), intent(inout) :: scale(*), abnrm, rconde(*), rcondv(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_gees(layout, jobvs, sort, select, n, a, lda, sdim, w, vs, ldvs) &
            C_NAME("gees", "gees")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobvs, sort
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: w(*)
        end function
#else
        integer(c_int) function c_gees(layout, jobvs, sort, select, n, a, lda, sdim, wr, wi, vs, &
            ldvs) &
            C_NAME("gees", "gees")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobvs, sort
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: wr(*), wi(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_gees_gpu(jobvs, sort, select, n, a, lda, sdim, w, vs, ldvs, &
            stream) &
            C_NAME("gees_gpu", "gees_gpu")
            import
            character(kind=c_char), value :: jobvs, sort
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs, stream
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: w(*)
        end function
#else
        integer(c_int) function c_gees_gpu(jobvs, sort, select, n, a, lda, sdim, wr, wi, vs, ldvs, &
            stream) &
            C_NAME("gees_gpu", "gees_gpu")
            import
            character(kind=c_char), value :: jobvs, sort
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs, stream
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: wr(*), wi(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_geesx(layout, jobvs, sort, select, sense, n, a, lda, sdim, w, vs, &
            ldvs, rconde, rcondv) &
            C_NAME("geesx", "geesx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobvs, sort, sense
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: w(*)
            real(REAL_KIND), intent(inout) :: rconde, rcondv
        end function
#else
        integer(c_int) function c_geesx(layout, jobvs, sort, select, sense, n, a, lda, sdim, wr, wi, &
            vs, ldvs, rconde, rcondv) &
            C_NAME("geesx", "geesx")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobvs, sort, sense
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: wr(*), wi(*)
            real(REAL_KIND), intent(inout) :: rconde, rcondv
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_geesx_gpu(jobvs, sort, select, sense, n, a, lda, sdim, w, vs, &
            ldvs, rconde, rcondv, stream) &
            C_NAME("geesx_gpu", "geesx_gpu")
            import
            character(kind=c_char), value :: jobvs, sort, sense
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs, stream
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: w(*)
            real(REAL_KIND), intent(inout) :: rconde, rcondv
        end function
#else
        integer(c_int) function c_geesx_gpu(jobvs, sort, select, sense, n, a, lda, sdim, wr, wi, vs, &
            ldvs, rconde, rcondv, stream) &
            C_NAME("geesx_gpu", "geesx_gpu")
            import
            character(kind=c_char), value :: jobvs, sort, sense
            type(c_funptr), value :: select
            integer(long), value :: n, lda, ldvs
            type(c_ptr), value :: a, vs, stream
            integer(c_int32_t), intent(inout) :: sdim
            SCALAR, intent(inout) :: wr(*), wi(*)
            real(REAL_KIND), intent(inout) :: rconde, rcondv
        end function
#endif
        integer(c_int) function c_gebal(layout, job, n, a, lda, ilo, ihi, scale) &
            C_NAME("gebal", "gebal")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: job
            integer(long), value :: n, lda
            type(c_ptr), value :: a
            integer(c_int32_t), intent(inout) :: ilo, ihi
            real(REAL_KIND), intent(inout) :: scale(*)
        end function
        integer(c_int) function c_gebal_gpu(job, n, a, lda, ilo, ihi, scale, stream) &
            C_NAME("gebal_gpu", "gebal_gpu")
            import
            character(kind=c_char), value :: job
            integer(long), value :: n, lda
            type(c_ptr), value :: a, stream
            integer(c_int32_t), intent(inout) :: ilo, ihi
            real(REAL_KIND), intent(inout) :: scale(*)
        end function
        integer(c_int) function c_gehrd(layout, n, ilo, ihi, a, lda, tau) &
            C_NAME("gehrd", "gehrd")
            import
            integer(c_int), value :: layout
            integer(long), value :: n, ilo, ihi, lda
            type(c_ptr), value :: a
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_gehrd_gpu(n, ilo, ihi, a, lda, tau, stream) &
            C_NAME("gehrd_gpu", "gehrd_gpu")
            import
            integer(long), value :: n, ilo, ihi, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(inout) :: tau(*)
        end function
        integer(c_int) function c_orghr(layout, n, ilo, ihi, a, lda, tau) &
            C_NAME("orghr", "unghr")
            import
            integer(c_int), value :: layout
            integer(long), value :: n, ilo, ihi, lda
            type(c_ptr), value :: a
            SCALAR, intent(in) :: tau(*)
        end function
        integer(c_int) function c_orghr_gpu(n, ilo, ihi, a, lda, tau, stream) &
            C_NAME("orghr_gpu", "unghr_gpu")
            import
            integer(long), value :: n, ilo, ihi, lda
            type(c_ptr), value :: a, stream
            SCALAR, intent(in) :: tau(*)
        end function
#ifdef IS_COMPLEX
        integer(c_int) function c_hseqr(layout, job, compz, n, ilo, ihi, h, ldh, w, z, ldz) &
            C_NAME("hseqr", "hseqr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: job, compz
            integer(long), value :: n, ilo, ihi, ldh, ldz
            type(c_ptr), value :: h, z
            SCALAR, intent(inout) :: w(*)
        end function
#else
        integer(c_int) function c_hseqr(layout, job, compz, n, ilo, ihi, h, ldh, wr, wi, z, ldz) &
            C_NAME("hseqr", "hseqr")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: job, compz
            integer(long), value :: n, ilo, ihi, ldh, ldz
            type(c_ptr), value :: h, z
            SCALAR, intent(inout) :: wr(*), wi(*)
        end function
#endif
#ifdef IS_COMPLEX
        integer(c_int) function c_hseqr_gpu(job, compz, n, ilo, ihi, h, ldh, w, z, ldz, stream) &
            C_NAME("hseqr_gpu", "hseqr_gpu")
            import
            character(kind=c_char), value :: job, compz
            integer(long), value :: n, ilo, ihi, ldh, ldz
            type(c_ptr), value :: h, z, stream
            SCALAR, intent(inout) :: w(*)
        end function
#else
        integer(c_int) function c_hseqr_gpu(job, compz, n, ilo, ihi, h, ldh, wr, wi, z, ldz, stream) &
            C_NAME("hseqr_gpu", "hseqr_gpu")
            import
            character(kind=c_char), value :: job, compz
            integer(long), value :: n, ilo, ihi, ldh, ldz
            type(c_ptr), value :: h, z, stream
            SCALAR, intent(inout) :: wr(*), wi(*)
        end function
#endif
        integer(c_int) function c_trevc(layout, side, howmny, select, n, t, ldt, vl, ldvl, vr, ldvr, &
            mm, m) &
            C_NAME("trevc", "trevc")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: side, howmny
            integer(c_int32_t), intent(inout) :: select(*), m
            integer(long), value :: n, ldt, ldvl, ldvr, mm
            type(c_ptr), value :: t, vl, vr
        end function
        integer(c_int) function c_trevc_gpu(side, howmny, select, n, t, ldt, vl, ldvl, vr, ldvr, mm, &
            m, stream) &
            C_NAME("trevc_gpu", "trevc_gpu")
            import
            character(kind=c_char), value :: side, howmny
            integer(c_int32_t), intent(inout) :: select(*), m
            integer(long), value :: n, ldt, ldvl, ldvr, mm
            type(c_ptr), value :: t, vl, vr, stream
        end function
        integer(c_int) function c_gesdd(layout, jobz, m, n, a, lda, s, u, ldu, vt, ldvt) &
            C_NAME("gesdd", "gesdd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobz
            integer(long), value :: m, n, lda, ldu, ldvt
            type(c_ptr), value :: a, u, vt
            real(REAL_KIND), intent(inout) :: s(*)
        end function
        integer(c_int) function c_gesdd_gpu(jobz, m, n, a, lda, s, u, ldu, vt, ldvt, stream) &
            C_NAME("gesdd_gpu", "gesdd_gpu")
            import
            character(kind=c_char), value :: jobz
            integer(long), value :: m, n, lda, ldu, ldvt
            type(c_ptr), value :: a, u, vt, stream
            real(REAL_KIND), intent(inout) :: s(*)
        end function
        integer(c_int) function c_gesvd(layout, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, &
            superb) &
            C_NAME("gesvd", "gesvd")
            import
            integer(c_int), value :: layout
            character(kind=c_char), value :: jobu, jobvt
            integer(long), value :: m, n, lda, ldu, ldvt
            type(c_ptr), value :: a, u, vt
            real(REAL_KIND), intent(inout) :: s(*), superb(*)
        end function
        integer(c_int) function c_gesvd_gpu(jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, superb, &
            stream) &
            C_NAME("gesvd_gpu", "gesvd_gpu")
            import
            character(kind=c_char), value :: jobu, jobvt
            integer(long), value :: m, n, lda, ldu, ldvt
            type(c_ptr), value :: a, u, vt, stream
            real(REAL_KIND), intent(inout) :: s(*), superb(*)
        end function
        integer(c_int) function c_gelsd(layout, m, n, nrhs, a, lda, b, ldb, s, rcond, rank) &
            C_NAME("gelsd", "gelsd")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            real(REAL_KIND), intent(inout) :: s(*)
            real(REAL_KIND), value :: rcond
            integer(c_int32_t), intent(inout) :: rank
        end function
        integer(c_int) function c_gelsd_gpu(m, n, nrhs, a, lda, b, ldb, s, rcond, rank, stream) &
            C_NAME("gelsd_gpu", "gelsd_gpu")
            import
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            real(REAL_KIND), intent(inout) :: s(*)
            real(REAL_KIND), value :: rcond
            integer(c_int32_t), intent(inout) :: rank
        end function
        integer(c_int) function c_gelss(layout, m, n, nrhs, a, lda, b, ldb, s, rcond, rank) &
            C_NAME("gelss", "gelss")
            import
            integer(c_int), value :: layout
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b
            real(REAL_KIND), intent(inout) :: s(*)
            real(REAL_KIND), value :: rcond
            integer(c_int32_t), intent(inout) :: rank
        end function
        integer(c_int) function c_gelss_gpu(m, n, nrhs, a, lda, b, ldb, s, rcond, rank, stream) &
            C_NAME("gelss_gpu", "gelss_gpu")
            import
            integer(long), value :: m, n, nrhs, lda, ldb
            type(c_ptr), value :: a, b, stream
            real(REAL_KIND), intent(inout) :: s(*)
            real(REAL_KIND), value :: rcond
            integer(c_int32_t), intent(inout) :: rank
        end function
        integer(c_int) function c_gemv_gpu(trans, m, n, alpha, a, lda, dx, incx, beta, dy, incy, &
            stream) &
            C_NAME("gemv_gpu", "gemv_gpu")
            import
            character(kind=c_char), value :: trans
            integer(long), value :: m, n, lda, incx, incy
            SCALAR, value :: alpha, beta
            type(c_ptr), value :: a, dx, dy, stream
        end function
        integer(c_int) function c_gemvt_gpu(m, n, alpha, a, lda, dx, dy, stream) &
            C_NAME("gemvt_gpu", "gemvt_gpu")
            import
            integer(long), value :: m, n, lda
            SCALAR, value :: alpha
            type(c_ptr), value :: a, dx, dy, stream
        end function
        integer(c_int) function c_hemv_gpu(uplo, n, alpha, a, lda, dx, incx, beta, dy, incy, stream) &
            C_NAME("symv_gpu", "hemv_gpu")
            import
            character(kind=c_char), value :: uplo
            integer(long), value :: n, lda, incx, incy
            SCALAR, value :: alpha, beta
            type(c_ptr), value :: a, dx, dy, stream
        end function
        integer(c_int) function c_laswp_gpu(n, a, lda, k1, k2, dipiv, incx, stream) &
            C_NAME("laswp_gpu", "laswp_gpu")
            import
            integer(long), value :: n, lda, k1, k2, incx
            type(c_ptr), value :: a, dipiv, stream
        end function
        integer(c_int) function c_transpose_gpu(m, n, a, lda, b, ldb, stream) &
            C_NAME("transpose_gpu", "transpose_gpu")
            import
            integer(long), value :: m, n, lda, ldb
            type(c_ptr), value :: a, b, stream
        end function
    end interface

contains

#include "lu.inc"
#include "cholesky.inc"
#include "indefinite.inc"
#include "triangular.inc"
#include "condition.inc"
#include "qr.inc"
#include "pivoted_qr.inc"
#include "lq.inc"
#include "eigen.inc"
#include "eigen_steps.inc"
#include "packed.inc"
#include "nonsymmetric.inc"
#include "nonsymmetric_steps.inc"
#include "svd.inc"
#include "kernels.inc"
