*     A plain LAPACK program, which knows nothing of Tandem. Link it
*     with libtandem_lapack, or start it with `tandem run`.
*     It finds the eigenvalues of the second-difference matrix, solves
*     a system with it, and compares both with their closed forms.
      PROGRAM STRING
      INTEGER N, LWORK, LIWORK
      PARAMETER (N = 100, LWORK = 1 + 6*N + 2*N*N, LIWORK = 3 + 5*N)
      DOUBLE PRECISION A(N, N), B(N), W(N), WORK(LWORK), PI, ERROR
      INTEGER IPIV(N), IWORK(LIWORK), I, INFO
      SAVE A, WORK
      EXTERNAL DGESV, DSYEVD, SECDIF
*
      CALL SECDIF(N, A)
      CALL DSYEVD('V', 'L', N, A, N, W, WORK, LWORK, IWORK, LIWORK,
     $            INFO)
      IF (INFO .NE. 0) STOP 1
*
      CALL SECDIF(N, A)
      DO 10 I = 1, N
         B(I) = 2
   10 CONTINUE
      CALL DGESV(N, 1, A, N, IPIV, B, N, INFO)
      IF (INFO .NE. 0) STOP 1
*
      PI = 4*ATAN(1D0)
      ERROR = 0
      DO 20 I = 1, N
         ERROR = ERROR + ABS(W(I) - (2 - 2*COS(I*PI/(N + 1))))
     $                 + ABS(B(I)/(I*(N + 1 - I)) - 1)
   20 CONTINUE
      WRITE (*, '(A, 1PE8.1)') 'The errors sum to', ERROR
      IF (.NOT. (ERROR .LT. 1D-10)) STOP 1
      END
*
      SUBROUTINE SECDIF(N, A)
      INTEGER N, I, J
      DOUBLE PRECISION A(N, N)
      DO 20 J = 1, N
         DO 10 I = 1, N
            A(I, J) = 0
            IF (I .EQ. J) A(I, J) = 2
            IF (ABS(I - J) .EQ. 1) A(I, J) = -1
   10    CONTINUE
   20 CONTINUE
      END
