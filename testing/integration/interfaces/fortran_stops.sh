#!/usr/bin/env bash
# Usage: fortran_stops.sh FORTRAN_TESTS
# Without info, a failing Fortran call stops the program and says why.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

expect 1 '^tandem_getrf: ipiv is shorter .*info = -2' "$1" short
expect 1 '^tandem_gesv: the matrix is singular: U\(1, 1\) is zero \(info = 1\)$' "$1" singular
expect 1 '^tandem_geqrs: the matrix is rank-deficient: R\(1, 1\) is zero \(info = 1\)$' "$1" rank
expect 1 '^tandem_potrf: the leading block of order 1 is not positive definite' "$1" indefinite
expect 1 '^tandem_sygvd: the leading block of order 1 of b is not positive definite \(info = 3\)$' "$1" pencil
expect 1 '^tandem_syevd: argument \(jobz\) must .*info = -3' "$1" option
